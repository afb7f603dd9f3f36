#include "scenes/battle/troops/figure.h"

#include <string.h>

enum { MAX_RINGS = 16, MAX_SIDES = 16 };

/* Bands that meet at a smaller cosine than this leave a crease. */
static const float CREASE = 0.45f;

typedef struct loft {
    demo_mesh *mesh;
    figure_part part;
    figure_ring rings[MAX_RINGS];
    int ring_count;
    uint32_t sides, columns;
    vec3 points[MAX_RINGS][MAX_SIDES + 1];
} loft;

static uint32_t sides_at(int level, uint32_t finest) {
    if (level == FIGURE_FINE || finest <= 4)
        return level < FIGURE_ROUGH ? finest : 3;
    if (level == FIGURE_PLAIN)
        return finest >= 16 ? 10 : finest >= 10 ? 6 : 4;
    return finest >= 10 ? 4 : 3;
}

static float squared_off(float sine, bool boxy) {
    return boxy ? sine * (1.45f - 0.45f * sine * sine) : sine;
}

static void place_ring(loft *self, int index) {
    const figure_ring *ring = &self->rings[index];
    const figure_ring *before = ring - (index > 0);
    const figure_ring *after = ring + (index + 1 < self->ring_count);
    vec3 front = {0, 0, 1};
    if (self->part.bends)
        glm_vec3_normalize_to((vec3){0, before->z - after->z, after->y - before->y}, front);

    /* With fewer sides it is as wide on average, so that levels look alike. */
    float first = glm_rad(self->part.opening) / 2;
    float half_step = (GLM_PIf - first) / (float)self->sides;
    float swell = half_step / sinf(half_step);
    if (self->sides == 4 && self->part.sides >= 10) /* a trunk is better as a box than a diamond */
        first += half_step;
    for (uint32_t i = 0; i < self->columns; i++) {
        float angle = first + 2 * half_step * (float)i;
        float *point = self->points[index][i];
        glm_vec3_copy(
            (vec3){self->part.x + swell * ring->width * squared_off(sinf(angle), self->part.boxy),
                   ring->y, ring->z},
            point);
        glm_vec3_muladds(front, swell * ring->depth * squared_off(cosf(angle), self->part.boxy),
                         point);
    }
}

static void band_normal(loft *self, int band, uint32_t column, vec3 normal) {
    bool closed = self->columns == self->sides;
    uint32_t next = closed || column < self->sides ? (column + 1) % self->columns : column;
    uint32_t last = closed || column > 0 ? (column + self->columns - 1) % self->columns : column;
    vec3 around = {0};
    vec3 along;
    for (int ring = band; ring <= band + 1; ring++)
        glm_vec3_subadd(self->points[ring][next], self->points[ring][last], around);
    glm_vec3_sub(self->points[band + 1][column], self->points[band][column], along);
    glm_vec3_normalize(around);
    glm_vec3_normalize(along);
    glm_vec3_crossn(around, along, normal);
}

static demo_vertex corner(loft *self, int band, int ring, uint32_t column) {
    demo_vertex vertex = {.color[3] = 1};
    glm_vec3_copy(self->points[ring][column], vertex.position);
    demo_color_to_linear(self->rings[band].color, vertex.color);

    band_normal(self, band, column, vertex.normal);
    int neighbour = ring == band ? band - 1 : band + 1;
    if (neighbour >= 0 && neighbour + 1 < self->ring_count) {
        vec3 beyond;
        band_normal(self, neighbour, column, beyond);
        if (glm_vec3_dot(vertex.normal, beyond) > CREASE)
            glm_vec3_add(vertex.normal, beyond, vertex.normal);
    }
    glm_vec3_normalize(vertex.normal);

    const figure_part *part = &self->part;
    float blend = self->rings[ring].blend;
    float right = part->paired ? glm_smoothstep(0.1f, -0.1f, vertex.position[0]) : 0;
    const uint16_t joints[] = {(uint16_t)part->joint, (uint16_t)part->other,
                               (uint16_t)(part->other + part->paired), 0};
    memcpy(vertex.joints, joints, sizeof joints);
    glm_vec4_ucopy((vec4){1 - blend, blend * (1 - right), blend * right, 0}, vertex.weights);
    return vertex;
}

/* Returns its first vertex. The ring before it serves again if it is the same. */
static uint32_t add_ring(loft *self, int band, int ring) {
    demo_mesh *mesh = self->mesh;
    demo_vertex corners[MAX_SIDES + 1];
    bool repeats = band > 0 && ring == band && !mesh->failed &&
                   self->rings[band].color == self->rings[band - 1].color;
    for (uint32_t i = 0; i < self->columns; i++) {
        corners[i] = corner(self, band, ring, i);
        repeats = repeats &&
                  glm_vec3_eqv_eps(corners[i].normal,
                                   mesh->vertices[mesh->vertex_count - self->columns + i].normal);
    }
    for (uint32_t i = 0; i < self->columns && !repeats; i++)
        demo_mesh_vertex(mesh, &corners[i]);
    return mesh->vertex_count - self->columns;
}

static void add_face(loft *self, uint32_t a, uint32_t b, uint32_t c) {
    demo_mesh *mesh = self->mesh;
    if (self->part.faceted && !mesh->failed) {
        demo_vertex own[] = {mesh->vertices[a], mesh->vertices[b], mesh->vertices[c]};
        vec3 edges[2];
        glm_vec3_sub(own[1].position, own[0].position, edges[0]);
        glm_vec3_sub(own[2].position, own[0].position, edges[1]);
        for (int i = 0; i < 3; i++) {
            glm_vec3_crossn(edges[0], edges[1], own[i].normal);
            c = demo_mesh_vertex(mesh, &own[i]);
        }
        a = c - 2;
        b = c - 1;
    }
    demo_mesh_face(mesh, a, b, c);
    if (self->part.lined)
        demo_mesh_face(mesh, a, c, b);
}

void figure_loft(figure *self, figure_part part, const figure_ring *rings, size_t count) {
    bool near = self->level < FIGURE_ROUGH;
    loft made = {.mesh = part.steel && near ? &self->steel : &self->matt,
                 .part = part,
                 .sides = sides_at(self->level, part.sides)};
    made.part.lined &= near;
    made.part.faceted &= near;
    made.columns = made.sides + (part.opening > 0);
    for (size_t i = 0; i < count; i++) {
        if (self->level <= rings[i].last_level)
            made.rings[made.ring_count++] = rings[i];
    }
    for (int ring = 0; ring < made.ring_count; ring++)
        place_ring(&made, ring);

    for (int band = 0; band + 1 < made.ring_count; band++) {
        uint32_t low = add_ring(&made, band, band);
        uint32_t high = add_ring(&made, band, band + 1);
        for (uint32_t i = 0; i < made.sides; i++) {
            uint32_t next = (i + 1) % made.columns;
            if (made.rings[band].width > 0)
                add_face(&made, low + i, low + next, high + next);
            if (made.rings[band + 1].width > 0)
                add_face(&made, low + i, high + next, high + i);
        }
    }
}

void figure_ball(figure *self, figure_part part, float y, float z, vec3 radii, uint32_t color) {
    const int level = self->level;
    figure_loft(
        self, part,
        FIGURE_RINGS({y - radii[1], z, 0, 0, color, 0, level},
                     {y - radii[1] / 2, z, 0.95f * radii[0], 0.95f * radii[2], color, 0, level},
                     {y + radii[1] / 2, z, 0.95f * radii[0], 0.95f * radii[2], color, 0, level},
                     {y + radii[1], z, 0, 0, color, 0, level}));
}

void figure_bind(figure *self, uint32_t first_vertex, int joint) {
    for (uint32_t i = first_vertex; i < self->matt.vertex_count; i++) {
        self->matt.vertices[i].joints[0] = (uint16_t)joint;
        self->matt.vertices[i].weights[0] = 1;
    }
}

void figure_rod(figure *self, int joint, vec3 from, vec3 to, float from_radius, float to_radius,
                uint32_t color) {
    uint32_t first = self->matt.vertex_count;
    demo_mesh_rod(&self->matt, from, to, from_radius, to_radius,
                  self->level == FIGURE_FINE && from_radius > 0.015f ? 5 : 3, color);
    shape_stiffen(&self->matt, first);
    figure_bind(self, first, joint);
}

void figure_gem(figure *self, int joint, battle_gem gem) {
    uint32_t first = self->matt.vertex_count;
    shape_gem(&self->matt, gem);
    figure_bind(self, first, joint);
}

#include "cases/crowd_walker.h"

#include <stdlib.h>

enum { BODY, LIMBS = 4, JOINTS = 1 + 2 * LIMBS, FRAMES = 33, SIDES = 10 };
enum { SKIN = 0xd9a27e, SHIRT = 0xe8e4da, TROUSERS = 0x3b4660, SHOES = 0x2a2320 };

/* Limb i has the joints 1 + 2 i, which swings at its top, and 2 + 2 i, which bends at its middle.
 */
static const struct limb {
    float x, top, middle, bottom, radius;
    float swing, bend; /* radians */
    uint32_t color, end_color;
} limbs[LIMBS] = {{0.1f, 0.95f, 0.5f, 0, 0.085f, 0.45f, 0.9f, TROUSERS, SHOES},
                  {-0.1f, 0.95f, 0.5f, 0, 0.085f, 0.45f, 0.9f, TROUSERS, SHOES},
                  {0.235f, 1.45f, 1.13f, 0.78f, 0.055f, -0.4f, -0.5f, SHIRT, SKIN},
                  {-0.235f, 1.45f, 1.13f, 0.78f, 0.055f, -0.4f, -0.5f, SHIRT, SKIN}};

static void build_body(demo_mesh *mesh) {
    const demo_ring trunk[] = {{0, 0.84f, TROUSERS}, {0.17f, 0.9f, TROUSERS}, {0.16f, 1.03f, SHIRT},
                               {0.19f, 1.3f, SHIRT}, {0.18f, 1.45f, SHIRT},   {0.05f, 1.52f, SKIN},
                               {0, 1.6f, SKIN}};
    demo_mesh_lathe(mesh, GLM_VEC3_ZERO, trunk, sizeof trunk / sizeof *trunk, SIDES + 2, true);
    demo_mesh_blob(mesh, &(demo_blob){{0, 1.67f, 0},
                                      {0.1f, 0.13f, 0.11f},
                                      .subdivisions = 2,
                                      .bottom_color = SKIN,
                                      .top_color = SKIN,
                                      .smooth = true});
}

static void build_limb(demo_mesh *mesh, const struct limb *limb) {
    const float r = limb->radius;
    const demo_ring rings[] = {{0, limb->bottom, limb->end_color},
                               {0.8f * r, limb->bottom + 0.02f, limb->end_color},
                               {0.6f * r, limb->bottom + 0.12f, limb->color},
                               {0.8f * r, limb->middle - r, limb->color},
                               {0.8f * r, limb->middle, limb->color},
                               {0.85f * r, limb->middle + r, limb->color},
                               {r, limb->top - 0.05f, limb->color},
                               {0, limb->top + 0.03f, limb->color}};
    demo_mesh_lathe(mesh, (vec3){limb->x, 0, 0}, rings, sizeof rings / sizeof *rings, SIDES, true);
}

/* wn_geometry_desc has one stride for all its arrays. */
typedef struct skinned_vertex {
    demo_vertex vertex;
    uint16_t joints[4];
    float weights[4];
} skinned_vertex;

static void weigh(const demo_mesh *mesh, const uint32_t limb_starts[LIMBS], skinned_vertex *to) {
    for (uint32_t i = 0, begun = 0; i < mesh->vertex_count; i++) {
        begun += begun < LIMBS && i == limb_starts[begun];
        to[i] = (skinned_vertex){mesh->vertices[i], {BODY}, {1}};
        if (begun > 0) {
            const struct limb *limb = &limbs[begun - 1];
            float above = (mesh->vertices[i].position[1] - limb->middle) / limb->radius;
            to[i].joints[0] = (uint16_t)(2 * begun - 1);
            to[i].joints[1] = (uint16_t)(2 * begun);
            to[i].weights[0] = glm_clamp_zo(0.5f + above / 2);
            to[i].weights[1] = 1 - to[i].weights[0];
        }
    }
}

bool walker_create_asset(const wn_asset_desc *desc, wn_asset **asset, demo_error *error) {
    demo_mesh mesh = {0};
    uint32_t limb_starts[LIMBS];
    build_body(&mesh);
    for (int i = 0; i < LIMBS; i++) {
        limb_starts[i] = mesh.vertex_count;
        build_limb(&mesh, &limbs[i]);
    }
    skinned_vertex *vertices = mesh.failed ? NULL : malloc(mesh.vertex_count * sizeof *vertices);
    bool created = vertices || demo_fail(error, "out of memory for the walker");
    if (vertices) {
        weigh(&mesh, limb_starts, vertices);
        const wn_geometry_desc geometry = {sizeof geometry,
                                           vertices->vertex.position,
                                           vertices->vertex.normal,
                                           .colors = vertices->vertex.color,
                                           .indices = mesh.indices,
                                           .vertex_count = mesh.vertex_count,
                                           .index_count = mesh.index_count,
                                           .stride = sizeof *vertices,
                                           .joints = vertices->joints,
                                           .weights = vertices->weights};
        created = demo_check(error, wn_asset_from_geometry(&geometry, 1, desc, asset));
    }
    free(vertices);
    demo_mesh_free(&mesh);
    return created;
}

/* `cycle` goes round once in two steps. */
static void pose(float cycle, mat4 joints[JOINTS]) {
    glm_translate_make(joints[BODY], (vec3){0, 0.025f * (cosf(2 * cycle) - 1), 0});
    for (int i = 0; i < LIMBS; i++) {
        const struct limb *limb = &limbs[i];
        const float own = cycle + (limb->x < 0 ? GLM_PIf : 0);
        mat4 *upper = &joints[1 + 2 * i];
        glm_mat4_copy(joints[BODY], upper[0]);
        glm_rotate_at(upper[0], (vec3){0, limb->top, 0}, -limb->swing * sinf(own), GLM_XUP);
        glm_mat4_copy(upper[0], upper[1]);
        glm_rotate_at(upper[1], (vec3){0, limb->middle, 0}, limb->bend * (1 + cosf(own + 0.6f)) / 2,
                      GLM_XUP);
    }
}

bool walker_create_walk(demo_app *app, wn_skeleton *skeleton, wn_clip *clip) {
    mat4 poses[FRAMES][JOINTS];
    wn_animator *animator;
    for (int i = 0; i < FRAMES; i++)
        pose(2 * GLM_PIf * (float)i / (FRAMES - 1), poses[i]);
    const wn_skeleton_desc joints = {sizeof joints, .joint_count = JOINTS};
    DEMO_TRY(&app->error, wn_renderer_animator(app->renderer, &animator));
    DEMO_TRY(&app->error, wn_skeleton_create(animator, &joints, skeleton));
    const wn_clip_desc walk = {sizeof walk, *skeleton,    (const float *)poses,
                               FRAMES,      WN_CLIP_LOOP, 1.1};
    return demo_check(&app->error, wn_clip_create(animator, &walk, clip));
}

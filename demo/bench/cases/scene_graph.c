/* Cubes on the plain, culled and drawn, by Winnow and by a scene graph. */
#include <stdlib.h>

#include "app/canvas.h"
#include "app/headless.h"
#include "cases.h"
#include "cubes/osg_cubes.h"
#include "cubes/winnow_cubes.h"
#include "embedded/bench/cubes.frag.h"
#include "embedded/bench/cubes.vert.h"
#include "plain/plain.h"

enum { MOST_SIDES = 2 * CUBE_MESHES, FRAMES = 40 };

typedef struct comparison comparison;

/* One way to draw one mesh. The first is the case's subject. */
typedef struct side {
    const char *name;
    bool by_osg;
    int mesh;
    comparison *owner;
    demo_canvas canvas;
} side;

struct comparison {
    bench *b;
    cubes workload;
    viewpoint camera;
    winnow_cubes winnow;
    osg_cubes *osg; /* NULL where it is missing */

    side sides[MOST_SIDES];
    size_t side_count;
    uint8_t *subject_pixels, *other_pixels;
    double covered, differing; /* pixels, in all the pictures that were compared */
};

/* From -1 to 1; bit i of a corner's number is its side on axis i. Shading is flat, and both
 * triangles of a face end on a corner of that face's own, so 8 vertices can give 6 normals. */
static void make_meshes(cube_meshes *meshes) {
    static const struct {
        uint16_t corners[4];
        vec3 normal;
    } faces[] = {{{1, 3, 7, 5}, {1, 0, 0}}, {{0, 4, 6, 2}, {-1, 0, 0}},
                 {{2, 6, 7, 3}, {0, 1, 0}}, {{4, 0, 1, 5}, {0, -1, 0}},
                 {{5, 7, 6, 4}, {0, 0, 1}}, {{3, 1, 0, 2}, {0, 0, -1}}};
    static const int fan[] = {1, 2, 0, 2, 3, 0};
    for (int corner = 0; corner < 8; corner++) {
        for (int axis = 0; axis < 3; axis++)
            meshes->positions[corner][axis] = corner >> axis & 1 ? 1.0f : -1.0f;
        glm_vec3_copy(meshes->positions[corner], meshes->normals[corner]);
    }
    for (int face = 0; face < 6; face++) {
        const uint16_t *corners = faces[face].corners;
        int first = 8 + 4 * face;
        glm_vec3_copy((float *)faces[face].normal, meshes->normals[corners[0]]);
        for (int i = 0; i < 4; i++) {
            glm_vec3_copy(meshes->positions[corners[i]], meshes->positions[first + i]);
            glm_vec3_copy((float *)faces[face].normal, meshes->normals[first + i]);
        }
        for (int i = 0; i < 6; i++) {
            meshes->indices[CUBE_OF_8][6 * face + i] = corners[fan[i]];
            meshes->indices[CUBE_OF_24][6 * face + i] = (uint16_t)(first + fan[i]);
        }
    }
}

static bool make_workload(comparison *c) {
    const plain *world =
        plain_create(c->b, (plain_desc){.objects = bench_objects(c->b, PLAIN_USUAL_OBJECTS)});
    mat4 *transforms = world ? bench_alloc(c->b, world->count, sizeof *transforms) : NULL;
    if (!transforms)
        return false;
    for (uint32_t i = 0; i < world->count; i++)
        plain_transform(world, i, transforms[i]);

    uint32_t size[2] = {1280, 720};
    bench_size(c->b, size);
    c->workload = (cubes){.vertex_shader = bench_cubes_vert,
                          .fragment_shader = bench_cubes_frag,
                          .count = world->count,
                          .transforms = (const float *)transforms,
                          .side = world->side,
                          .width = size[0],
                          .height = size[1],
                          .view = (const float *)c->camera.view,
                          .projection = (const float *)c->camera.projection};
    make_meshes(&c->workload.meshes);
    c->subject_pixels = bench_alloc(c->b, (size_t)size[0] * size[1], 3);
    c->other_pixels = bench_alloc(c->b, (size_t)size[0] * size[1], 3);
    return !bench_failed(c->b);
}

static bool move_camera(void *user, uint32_t frame) {
    comparison *c = user;
    viewpoint_on_ground(c->workload.side, frame, &c->camera);
    return true;
}

static bool choose_mesh(void *user, uint32_t frame) {
    (void)frame;
    const side *s = user;
    if (s->by_osg)
        osg_cubes_choose_mesh(s->owner->osg, s->mesh);
    else
        winnow_cubes_choose_mesh(&s->owner->winnow, s->mesh);
    return true;
}

static bool draw(void *user, uint32_t frame) {
    (void)frame;
    const side *s = user;
    glBindFramebuffer(GL_FRAMEBUFFER, s->canvas.scene);
    if (s->by_osg)
        osg_cubes_draw(s->owner->osg);
    return s->by_osg || winnow_cubes_draw(&s->owner->winnow);
}

/* The background is black, and every cube has some blue. */
static bool compare_pictures(void *user, uint32_t frame) {
    (void)frame;
    comparison *c = user;
    demo_canvas_read(&c->sides[0].canvas, c->subject_pixels);
    for (size_t other = 1; other < c->side_count; other++) {
        demo_canvas_read(&c->sides[other].canvas, c->other_pixels);
        for (size_t i = 0; i < (size_t)c->workload.width * c->workload.height * 3; i += 3) {
            const uint8_t *ours = &c->subject_pixels[i];
            const uint8_t *theirs = &c->other_pixels[i];
            c->covered += ours[2] > 0;
            c->differing += abs(ours[0] - theirs[0]) > 1 || abs(ours[1] - theirs[1]) > 1 ||
                            abs(ours[2] - theirs[2]) > 1;
        }
    }
    return true;
}

static bool add_side(comparison *c, const char *name, bool by_osg, int mesh) {
    side *s = &c->sides[c->side_count++];
    *s = (side){.name = name, .by_osg = by_osg, .mesh = mesh, .owner = c};
    demo_error error;
    return demo_canvas_create(&s->canvas, c->workload.width, c->workload.height, 1, &error) ||
           bench_fail(c->b, "%s", error.text);
}

static bool add_winnow(comparison *c) {
    return winnow_cubes_create(c->b, &c->workload, &c->winnow) &&
           add_side(c, "winnow", false, CUBE_OF_8) && add_side(c, "winnow/24", false, CUBE_OF_24);
}

static bool add_osg(comparison *c) {
    c->osg = osg_cubes_create(&c->workload);
    if (!c->osg)
        return bench_fail(c->b, "out of memory for the scene graph");
    return add_side(c, "OpenSceneGraph", true, CUBE_OF_8) &&
           add_side(c, "OpenSceneGraph/24", true, CUBE_OF_24);
}

static bool race(comparison *c) {
    bench_rival rivals[MOST_SIDES];
    for (size_t i = 0; i < c->side_count; i++)
        rivals[i] = (bench_rival){.name = c->sides[i].name,
                                  .before = choose_mesh,
                                  .frame = draw,
                                  .user = &c->sides[i],
                                  .context = c->winnow.context,
                                  .cpu_bound = c->sides[i].by_osg};
    bench_race_desc desc = {.rivals = rivals,
                            .rival_count = c->side_count,
                            .before = move_camera,
                            .after = compare_pictures,
                            .user = c,
                            .frames = FRAMES};
    if (!bench_race(c->b, &desc))
        return false;
    GLenum error = glGetError();
    return error == GL_NO_ERROR || bench_fail(c->b, "it raised OpenGL error 0x%04X", error);
}

static bool report(const comparison *c) {
    bench *b = c->b;
    wn_view_stats stats = {.struct_size = sizeof stats};
    if (!bench_ok(b, wn_view_read_stats(c->winnow.view, true, &stats)))
        return false;
    /* The two multiply their matrices with different rounding, which moves an edge now and then. */
    double differing = 100.0 * c->differing / fmax(c->covered, 1.0);
    bench_figure(b, "listed", stats.listed, "");
    bench_figure(b, "cubes' pixels that differ", differing, "%");
    bench_agree(b, "all draw the same pictures, but for 0.1% of the cubes' pixels",
                differing <= 0.1 && (c->covered > 0 || stats.listed == 0));
    if (!c->osg)
        return true;
    bench_figure(b, "drawn by OpenSceneGraph", osg_cubes_drawn(c->osg), "");
    bench_figure(b, "speed-up with 24 vertices",
                 bench_ratio(b, "OpenSceneGraph/24") / bench_ratio(b, "winnow/24"), "x");
    bench_target_faster(b, "OpenSceneGraph", 2.0);
    return true;
}

/* Both run in the kind of context that OpenSceneGraph needs. */
bool bench_scene_graph(bench *b) {
    comparison c = {.b = b};
    if (!make_workload(&c))
        return false;
    headless gl = {0};
    const char *missing =
        osg_cubes_built ? headless_push_compatibility(&gl) : "this program was built without it";
    if (missing)
        bench_note(b, "The baseline OpenSceneGraph is missing: %s.", missing);

    bench_progress(b, "adding cubes", 0, 0);
    bool ok = add_winnow(&c) && (missing || add_osg(&c)) && race(&c) && report(&c);
    osg_cubes_destroy(c.osg);
    winnow_cubes_destroy(&c.winnow);
    for (size_t i = 0; i < c.side_count; i++)
        demo_canvas_destroy(&c.sides[i].canvas);
    headless_close(&gl);
    return ok;
}

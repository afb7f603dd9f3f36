/* The CPU's list of the building's parts. They stand square, so their boxes do too. */
#include "cases/building.h"

#include <stdlib.h>
#include <string.h>
#include <winnow/draw.h>

#include "cases/building_plan.h"

#define GRAZING 2e-3f /* metres from a plane, within which rounding decides */
#define SECONDS_APART 17.0

enum { PLACES = 12 };

typedef struct bounds {
    vec3 center, box[2];
    float radius;
} bounds;

typedef struct inspection {
    bench *b;
    building_plan plan;
    bounds parts[PART_COUNT];
    bool with_boxes;
    uint32_t *records;    /* a copy of the instances */
    uint8_t *times_found; /* among those, by object */
    uint32_t differences;
} inspection;

static bounds bounds_of(building_part part) {
    bounds found;
    demo_mesh shape = {0};
    building_shape_part(part, &shape);
    found.radius = demo_mesh_bounds(&shape, 1, found.center);
    demo_mesh_extent(&shape, 1, found.box[0], found.box[1]);
    demo_mesh_free(&shape);
    return found;
}

/* How far the item reaches inside the plane that it reaches least. */
static float clearance(inspection *in, const building_item *item, vec4 planes[6]) {
    bounds *part = &in->parts[item->part];
    mat4 transform;
    vec3 center, box[2];
    demo_placing_transform(&item->placing, transform);
    glm_mat4_mulv3(transform, part->center, 1, center);
    glm_aabb_transform(part->box, transform, box);
    float least = INFINITY;
    for (int i = 0; i < 6; i++) {
        float *plane = planes[i];
        vec3 corner = {box[plane[0] > 0][0], box[plane[1] > 0][1], box[plane[2] > 0][2]};
        least = fminf(least, glm_vec3_dot(plane, center) + plane[3] + part->radius);
        if (in->with_boxes)
            least = fminf(least, glm_vec3_dot(plane, corner) + plane[3]);
    }
    return least;
}

/* The instances of a view with no fades lie end to end, one word each. */
static bool read_list(inspection *in, wn_view *view) {
    wn_view_stats stats = {.struct_size = sizeof stats};
    wn_draw_list list = {.struct_size = sizeof list};
    if (!bench_ok(in->b, wn_view_read_stats(view, true, &stats)) ||
        !bench_ok(in->b, wn_view_draw_list(view, WN_PASS_MAIN, 0, &list)))
        return false;
    const uint32_t count = in->plan.count, listed = stats.listed < count ? stats.listed : count;
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetNamedBufferSubData(list.instances.name, (GLintptr)list.instances.offset,
                            (GLsizeiptr)(listed * sizeof *in->records), in->records);
    memset(in->times_found, 0, count);
    in->differences += stats.listed - listed;
    for (uint32_t i = 0; i < listed; i++)
        in->differences += in->records[i] >= count || in->times_found[in->records[i]]++ > 0;
    return true;
}

static bool inspect(inspection *in, const demo_app *app, wn_view *view, double time) {
    const uint32_t *size = app->settings.size;
    demo_camera camera = app->camera;
    demo_matrices matrices;
    building_plan_walk(&in->plan, time, &camera);
    demo_matrices_from(&camera, size[0], size[1], &matrices);
    if (!bench_ok(in->b, wn_view_prepare(view, &matrices.camera, NULL)) || !read_list(in, view))
        return false;

    mat4 clip;
    vec4 planes[6];
    glm_perspective(camera.fov, (float)size[0] / (float)size[1], camera.near_plane,
                    camera.far_plane, clip);
    glm_mat4_mul(clip, matrices.view, clip);
    glm_frustum_planes(clip, planes);
    for (uint32_t i = 0; i < in->plan.count; i++) {
        const float inside = clearance(in, &in->plan.items[i], planes);
        in->differences += in->times_found[i] ? inside < -GRAZING : inside > GRAZING;
    }
    return true;
}

bool bench_building_check_lists(bench *b, demo_app *app, bool with_boxes) {
    inspection in = {b, .with_boxes = with_boxes,
                     .records = bench_alloc(b, app->objects, sizeof *in.records),
                     .times_found = bench_alloc(b, app->objects, 1)};
    wn_view *view;
    if (bench_failed(b) || !bench_ok(b, wn_view_create(app->scene, NULL, &view)))
        return false;
    for (int part = 0; part < PART_COUNT; part++)
        in.parts[part] = bounds_of(part);
    bool ok = building_plan_draw_up(&in.plan, app->objects) ||
              bench_fail(b, "out of memory for the building's plan");
    for (int i = 0; ok && i < PLACES; i++)
        ok = inspect(&in, app, view, i * SECONDS_APART);
    free(in.plan.items);
    wn_view_destroy(view);
    if (ok) {
        bench_agree(b,
                    with_boxes ? "the CPU finds the same boxes in the frustum"
                               : "the CPU finds the same spheres in the frustum",
                    in.differences == 0);
    }
    return ok;
}

#include "scenes/level/viewpoint.h"

#include <stdio.h>
#include <string.h>

#include "scenes/level/camera_path.h"
#include "scenes/level/clips.h"
#include "scenes/level/extent.h"
#include "scenes/level/floors.h"

static const float FOV = 0.8f;
static const float MARGIN = 1.12f;
static const float SECONDS_ACROSS = 10;
static const float STOP_SECONDS = 6, STOP_FOV = 1;
static const float SMALLEST_PLACE = 6; /* metres each way; a smaller scene is a thing to look at */

static bool refuse_name(const wn_asset *asset, const char *name, demo_error *error) {
    char names[512] = "";
    for (uint32_t i = 0; i < asset->camera_count; i++) {
        size_t length = strlen(names);
        (void)snprintf(names + length, sizeof names - length, "%s'%s'", i ? ", " : "",
                       asset->cameras[i]->name);
    }
    return demo_fail(error, "the file has no camera named '%s'; it has %s", name,
                     names[0] ? names : "none");
}

static bool look_through(const wn_asset *asset, const wn_asset_camera *own, demo_camera *camera) {
    camera->fov = own->vertical_fov;
    camera->half_height = own->half_height;
    camera->near_plane = own->near_plane;
    camera->far_plane = own->far_plane;
    return level_place_camera(asset->nodes[own->node]->world, camera);
}

static void orbit(const level_viewpoint *viewpoint, vec3 away, float distance,
                  demo_camera *camera) {
    glm_vec3_negate_to(away, camera->forward);
    memcpy(camera->position, viewpoint->center, sizeof camera->position);
    glm_vec3_muladds(away, distance, camera->position);
}

/* From the front, and from above and aside by as much as the scene has depth: a map is seen from
 * high up, and a poster head-on. All of it is in the picture. */
static void frame_whole(level_viewpoint *viewpoint, const wn_asset *asset, uint32_t clip,
                        float aspect) {
    demo_camera *camera = &viewpoint->start;
    const float *half = viewpoint->half_size;
    float slight = 1e-6f * viewpoint->radius;
    float pitch = 0.6f * half[2] / (half[2] + half[1] + slight);
    float yaw = 0.9f * half[2] / (half[2] + half[0] + slight);
    vec3 away = {cosf(pitch) * sinf(yaw), sinf(pitch), cosf(pitch) * cosf(yaw)};
    vec3 right = {cosf(yaw), 0, -sinf(yaw)};
    vec3 up;
    glm_vec3_cross(away, right, up);
    /* Each side of the frustum, scaled so that its value at a point is the distance that shows it.
     */
    vec3 sides[4];
    for (int i = 0; i < 4; i++) {
        glm_vec3_copy(away, sides[i]);
        glm_vec3_muladds(i < 2 ? up : right,
                         (i % 2 ? MARGIN : -MARGIN) / tanf(FOV / 2) / (i < 2 ? 1 : aspect),
                         sides[i]);
    }
    viewpoint->distance =
        fmaxf(level_greatest_along(asset, &viewpoint->core, clip, sides), viewpoint->radius / 4);
    *camera = (demo_camera){.up = {0, 1, 0},
                            .fov = FOV,
                            .near_plane = viewpoint->radius / 10000,
                            .far_plane = INFINITY};
    orbit(viewpoint, away, viewpoint->distance, camera);
}

/* Exporters give a camera and its rig a clip each, so it follows all unless one was asked for. */
static uint32_t clip_for_cameras(const demo_settings *settings, uint32_t played) {
    return settings->clip ? played : WN_ASSET_ALL_CLIPS;
}

static uint32_t default_camera(const wn_asset *asset, const demo_settings *settings,
                               uint32_t played) {
    uint32_t clip = clip_for_cameras(settings, played);
    for (uint32_t i = 0; i < asset->camera_count; i++) {
        if (!settings->measured || level_last_key(asset, clip, asset->cameras[i]->node) > 0)
            return i;
    }
    return WN_ASSET_NONE;
}

static bool take_camera(level_viewpoint *viewpoint, const wn_asset *asset,
                        const wn_asset_camera *own, uint32_t clip, uint32_t played,
                        demo_flight *flight, demo_error *error) {
    viewpoint->is_files_own = true;
    viewpoint->distance = glm_vec3_distance(viewpoint->start.position, viewpoint->center);
    double seconds = level_last_key(asset, clip, own->node);
    if (level_last_key(asset, played, own->node) >
        0) /* it starts again with the rest of its clip */
        seconds = fmax(seconds, level_clip_seconds(asset, played));
    if (seconds > 0 && !level_camera_path(asset, clip, seconds, own->node, viewpoint->start,
                                          &viewpoint->animation, error))
        return false;
    flight->seconds = demo_path_seconds(&viewpoint->animation);
    flight->kind = flight->seconds > 0 ? DEMO_FLIGHT_ANIMATION : DEMO_FLIGHT_CAMERA;
    (void)snprintf(flight->camera, sizeof flight->camera, "%s", own->name);
    return true;
}

static void plan_tour(level_viewpoint *viewpoint, const wn_asset *asset, demo_flight *flight) {
    if (2 * fminf(viewpoint->half_size[0], viewpoint->half_size[2]) >= SMALLEST_PLACE)
        viewpoint->stop_count =
            level_find_floors(asset, &viewpoint->core, viewpoint->stops, LEVEL_MOST_STOPS);
    flight->kind = DEMO_FLIGHT_TOUR;
    flight->stops = (uint32_t)viewpoint->stop_count;
    flight->stop_seconds = STOP_SECONDS;
    flight->unused_cameras = asset->camera_count;
}

bool level_viewpoint_choose(level_viewpoint *viewpoint, const wn_asset *asset,
                            const demo_settings *settings, demo_flight *flight, demo_error *error) {
    const char *name = settings->camera;
    *viewpoint =
        (level_viewpoint){.core = settings->measured ? level_core_of(asset) : level_whole(asset)};
    vec3 *box = viewpoint->core.box;
    for (int axis = 0; axis < 3; axis++) {
        viewpoint->center[axis] = (box[0][axis] + box[1][axis]) / 2;
        viewpoint->half_size[axis] = (box[1][axis] - box[0][axis]) / 2;
        viewpoint->radius = hypotf(viewpoint->radius, viewpoint->half_size[axis]);
    }
    uint32_t played;
    if (!level_choose_clip(asset, settings->clip, &played, error))
        return false;
    uint32_t index = name ? wn_asset_find(asset, WN_ASSET_LIST_CAMERAS, name)
                          : default_camera(asset, settings, played);
    if (name && index == WN_ASSET_NONE)
        return refuse_name(asset, name, error);
    const wn_asset_camera *own = index == WN_ASSET_NONE ? NULL : asset->cameras[index];
    if (own && look_through(asset, own, &viewpoint->start)) {
        if (!take_camera(viewpoint, asset, own, clip_for_cameras(settings, played), played, flight,
                         error))
            return false;
    } else {
        if (own)
            demo_warn("the camera '%s' has no direction, and is not used", own->name);
        frame_whole(viewpoint, asset, played, (float)settings->size[0] / (float)settings->size[1]);
        if (settings->measured && !settings->path)
            plan_tour(viewpoint, asset, flight);
    }
    viewpoint->start.speed = 2 * viewpoint->radius / SECONDS_ACROSS;
    return true;
}

void level_viewpoint_free(level_viewpoint *viewpoint) {
    demo_path_free(&viewpoint->animation);
}

/* Once around, from a standstill, and half-way round at its nearest. */
static void fly_around(const level_viewpoint *viewpoint, float share, demo_camera *camera) {
    float phase = 2 * GLM_PIf * share;
    float turn = phase - sinf(phase);
    vec3 away;
    glm_vec3_negate_to(camera->forward, away);
    glm_vec3_rotate(away, turn, GLM_YUP);
    /* It stays above the box, or else outside its sphere. */
    float clear = fminf(viewpoint->half_size[1] / fmaxf(away[1], 1e-6f), viewpoint->radius);
    float nearest = fmaxf(1.2f * clear, viewpoint->distance / 5);
    orbit(viewpoint, away, glm_lerp(nearest, viewpoint->distance, (1 + cosf(turn)) / 2), camera);
}

/* One whole turn. Each stop starts from another heading, so that few frames still see all ways. */
static void look_around(const level_viewpoint *viewpoint, float stops, demo_camera *camera) {
    size_t stop = (size_t)fminf(stops, (float)viewpoint->stop_count - 1);
    float heading = 2 * GLM_PIf * stops + 2.4f * (float)stop;
    memcpy(camera->position, viewpoint->stops[stop], sizeof camera->position);
    glm_vec3_normalize_to((vec3){sinf(heading), -0.1f, cosf(heading)}, camera->forward);
    camera->fov = STOP_FOV;
    camera->near_plane = 0.1f;
}

void level_viewpoint_at(const level_viewpoint *viewpoint, double time, demo_camera *camera) {
    float now = (float)fmod(time, LEVEL_FLIGHT_SECONDS);
    float around = LEVEL_FLIGHT_SECONDS - STOP_SECONDS * (float)viewpoint->stop_count;
    *camera = viewpoint->start;
    if (viewpoint->animation.count > 0)
        demo_path_at(&viewpoint->animation, time, camera);
    else if (viewpoint->stop_count > 0 && now >= around)
        look_around(viewpoint, (now - around) / STOP_SECONDS, camera);
    else if (!viewpoint->is_files_own)
        fly_around(viewpoint, now / around, camera);
}

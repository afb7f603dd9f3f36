#include "plain/viewpoint.h"

enum { WIDTH = 1920, HEIGHT = 1080, SHADOW_SIZE = 2048, NEAR_PLANE = 4 };

static const float field_of_view = GLM_PIf / 3.0f;
static const float turn_per_frame = 0.005f;

/* In single precision the far plane would be off by more than the rivals may differ. */
static void extract_planes(viewpoint *camera) {
    double clip[4][4] = {{0}};
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++) {
            for (int i = 0; i < 4; i++)
                clip[row][column] += (double)camera->projection[i][row] * camera->view[column][i];
        }
    }
    for (int i = 0; i < 6; i++) {
        double plane[4];
        for (int axis = 0; axis < 4; axis++)
            plane[axis] = clip[3][axis] + (i % 2 ? -1.0 : 1.0) * clip[i / 2][axis];
        double length = hypot(hypot(plane[0], plane[1]), plane[2]);
        for (int axis = 0; axis < 4; axis++)
            camera->planes[i][axis] = (float)(plane[axis] / length);
    }
}

static void look(vec3 eye, vec3 forward, vec3 up, float range, viewpoint *camera) {
    *camera = (viewpoint){.width = WIDTH, .height = HEIGHT, .range = range};
    glm_look(eye, forward, up, camera->view);
    glm_perspective(field_of_view, (float)WIDTH / HEIGHT, range * 1e-3f, range, camera->projection);
    extract_planes(camera);
    glm_vec4(eye, camera->projection[1][1] * HEIGHT, camera->eye);
}

void viewpoint_on_ground(float side, uint32_t frame, viewpoint *camera) {
    float angle = turn_per_frame * (float)frame;
    vec3 eye = {0.1f * side * cosf(angle), 0.005f * side, 0.1f * side * sinf(angle)};
    vec3 forward = {-sinf(angle), -0.05f, cosf(angle)};
    look(eye, forward, GLM_YUP, 0.242f * side, camera);
}

void viewpoint_overhead(float side, uint32_t frame, viewpoint *camera) {
    float angle = turn_per_frame * (float)frame;
    vec3 eye = {0.02f * side * cosf(angle), 1.3f * side + 10.0f, 0.02f * side * sinf(angle)};
    vec3 up = {-sinf(angle), 0.0f, cosf(angle)};
    look(eye, (vec3){0.0f, -1.0f, 0.0f}, up, 2.0f * eye[1], camera);
}

/* The plain's two near edges lie just within the picture's sides, so there is little room to turn.
 */
void viewpoint_at_corner(float side, uint32_t frame, viewpoint *camera) {
    float angle = 10.0f * turn_per_frame * (float)frame;
    float yaw = GLM_PI_4f + 0.01f * sinf(angle);
    vec3 eye = {side * (0.002f * cosf(angle) - 0.51f), 0.005f * side,
                side * (0.002f * sinf(angle) - 0.51f)};
    look(eye, (vec3){sinf(yaw), 0.0f, cosf(yaw)}, GLM_YUP, 1.5f * side, camera);
}

/* A sphere around the slice keeps a shadow map's size steady as the camera turns. */
static void enclose_slice(viewpoint *camera, float from, float to, vec4 sphere) {
    float spread = hypotf(1.0f / camera->projection[0][0], 1.0f / camera->projection[1][1]);
    float depth = fminf(0.5f * (from + to) * (1.0f + spread * spread), to);
    vec3 forward = {-camera->view[0][2], -camera->view[1][2], -camera->view[2][2]};
    glm_vec3_copy(camera->eye, sphere);
    glm_vec3_muladds(forward, depth, sphere);
    sphere[3] = hypotf(to - depth, to * spread);
}

void viewpoint_cascades(viewpoint *camera, viewpoint cascades[VIEWPOINT_CASCADES]) {
    float to = camera->range / 2.0f;
    for (int i = VIEWPOINT_CASCADES - 1; i >= 0; i--) {
        float from = i > 0 ? to / 3.0f : 0.0f;
        vec4 sphere;
        enclose_slice(camera, from, to, sphere);
        to = from;

        viewpoint *sun = &cascades[i];
        float r = sphere[3];
        *sun = (viewpoint){.width = SHADOW_SIZE, .height = SHADOW_SIZE, .shadow = true, .range = r};
        glm_look(sphere, (vec3){0.5f, -0.8f, 0.33f}, GLM_YUP, sun->view);
        glm_ortho(-r, r, -r, r, -r, r, sun->projection);
        extract_planes(sun);
        glm_vec4_copy(sun->planes[NEAR_PLANE + 1], sun->planes[NEAR_PLANE]);
        glm_vec4_copy(camera->eye, sun->eye);
    }
}

wn_camera viewpoint_camera(const viewpoint *from) {
    return (wn_camera){.struct_size = sizeof(wn_camera),
                       .view = (const float *)from->view,
                       .projection = (const float *)from->projection,
                       .width = from->width,
                       .height = from->height,
                       .flags = from->shadow ? WN_DEPTH_CLAMP : 0};
}

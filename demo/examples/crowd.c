/* A stadium does the wave. One clip is baked once, and each of 5,000 fans plays it at a phase of
 * their own. After that, nothing is sent to the GPU for any of them. */
#include <GLFW/glfw3.h>
#include <cglm/cglm.h>
#include <stdio.h>
#include <stdlib.h>
#include <winnow/render.h>

static void check(wn_result result) {
    if (result != WN_OK)
        fprintf(stderr, "%s\n", wn_last_error()), exit(1);
}

enum { BODY, LEFT_ARM, RIGHT_ARM, JOINTS, STAND = JOINTS };
enum { FRAMES = 129, ROWS = 20, SEATS = 250, BOXES = 8, SHIRT_BOXES = 3 };

/* A fan, and a piece of the stand. The shirt comes first. */
static const struct box {
    vec3 center, half_size;
    vec4 color;
    uint16_t joint;
} boxes[BOXES] = {{{0, 0.3f, 0}, {0.18f, 0.6f, 0.11f}, {1, 1, 1, 1}, BODY},
                  {{0.24f, 0.68f, 0}, {0.055f, 0.22f, 0.06f}, {1, 1, 1, 1}, LEFT_ARM},
                  {{-0.24f, 0.68f, 0}, {0.055f, 0.22f, 0.06f}, {1, 1, 1, 1}, RIGHT_ARM},
                  {{0.24f, 0.36f, 0}, {0.045f, 0.1f, 0.05f}, {0.7f, 0.4f, 0.25f, 1}, LEFT_ARM},
                  {{-0.24f, 0.36f, 0}, {0.045f, 0.1f, 0.05f}, {0.7f, 0.4f, 0.25f, 1}, RIGHT_ARM},
                  {{0, 1.03f, 0}, {0.11f, 0.12f, 0.11f}, {0.7f, 0.4f, 0.25f, 1}, BODY},
                  {{0, 1.11f, -0.03f}, {0.12f, 0.08f, 0.11f}, {0.06f, 0.03f, 0.02f, 1}, BODY},
                  {{0, -0.2f, 0}, {0.55f, 0.5f, 0.45f}, {0.3f, 0.3f, 0.32f, 1}, STAND}};

static wn_geometry create_fan(wn_renderer *renderer) {
    static struct vertex {
        vec4 color, weights;
        vec3 position;
        uint16_t joints[4];
    } vertices[BOXES * 36];
    for (int i = 0; i < BOXES * 36; i++) {
        const struct box *box = &boxes[i / 36];
        int axis = i / 6 % 3, side = i / 18 % 2 ? 1 : -1, corner = (int[]){0, 1, 3, 0, 3, 2}[i % 6];
        struct vertex *vertex = &vertices[i];
        vertex->position[axis] = (float)side;
        vertex->position[(axis + 1) % 3] = (float)(corner & 1 ? side : -side);
        vertex->position[(axis + 2) % 3] = corner & 2 ? 1 : -1;
        for (int k = 0; k < 3; k++)
            vertex->position[k] = box->center[k] + vertex->position[k] * box->half_size[k];
        glm_vec4_ucopy((float *)box->color, vertex->color);
        vertex->joints[0] = box->joint;
        vertex->weights[0] = box->joint != STAND; /* without weights, a vertex stays as it is */
    }
    wn_geometry geometry;
    wn_geometry_desc desc = {sizeof desc,
                             vertices->position,
                             .colors = vertices->color,
                             .vertex_count = BOXES * 36,
                             .stride = sizeof *vertices,
                             .joints = vertices->joints,
                             .weights = vertices->weights};
    check(wn_geometry_create(renderer, &desc, &geometry));
    return geometry;
}

/* A fan jumps up with raised arms, and then sits for most of the clip. */
static wn_clip bake_wave(wn_animator *animator, wn_skeleton skeleton) {
    static mat4 poses[FRAMES][JOINTS];
    for (int i = 0; i < FRAMES; i++) {
        float up = powf(sinf(GLM_PIf * (float)i / (FRAMES - 1)), 10);
        glm_translate_make(poses[i][BODY], (vec3){0, 0.7f * up, 0});
        for (int arm = LEFT_ARM; arm <= RIGHT_ARM; arm++) {
            float side = arm == LEFT_ARM ? 1 : -1;
            glm_mat4_copy(poses[i][BODY], poses[i][arm]);
            glm_rotate_at(poses[i][arm], (vec3){0.24f * side, 0.85f, 0}, -0.6f - 2.3f * up,
                          (vec3){1, 0, -0.2f * side});
        }
    }
    wn_clip clip;
    wn_clip_desc desc = {sizeof desc, skeleton, (float *)poses, FRAMES, WN_CLIP_LOOP, .seconds = 4};
    check(wn_clip_create(animator, &desc, &clip));
    return clip;
}

static void fill_stadium(wn_renderer *renderer) {
    wn_animator *animator;
    wn_skeleton skeleton;
    wn_skeleton_desc joints = {sizeof joints, .joint_count = JOINTS};
    check(wn_renderer_animator(renderer, &animator));
    check(wn_skeleton_create(animator, &joints, &skeleton));
    wn_clip wave = bake_wave(animator, skeleton);

    wn_material untinted;
    wn_material_desc material = {sizeof material, .flags = WN_MATERIAL_NO_TINT};
    check(wn_material_create(renderer, &material, &untinted));
    wn_geometry fan = create_fan(renderer);
    wn_model_part parts[] = {{fan, .index_count = SHIRT_BOXES * 36},
                             {fan, untinted, .first_index = SHIRT_BOXES * 36}};
    wn_model model;
    wn_model_parts_desc desc = {sizeof desc, parts, 2, .skeleton = skeleton};
    check(wn_renderer_create_model_from_parts(renderer, &desc, &model));

    const uint32_t shirts[] = {wn_tint(220, 50, 40, 255), wn_tint(250, 245, 235, 255),
                               wn_tint(40, 90, 200, 255), wn_tint(250, 200, 50, 255)};
    for (uint32_t i = 0; i < ROWS * SEATS; i++) {
        uint32_t row = i / SEATS, seat = i % SEATS, chance = i * 2654435761u >> 24;
        float around = (float)seat / SEATS;
        mat4 transform;
        wn_object object;
        glm_rotate_make(transform, 2 * GLM_PIf * around, GLM_YUP);
        glm_translate(transform, (vec3){0, 0.55f * (float)row, -24 - 0.9f * (float)row});
        uint32_t data[4] = {shirts[seat / 10 % 2 * 2 + (chance % 5 == 0)]};
        check(wn_objects_add(wn_renderer_scene(renderer), model, 1, transform[0], 0, &object));
        check(wn_objects_set_data(wn_renderer_scene(renderer), 1, &object, data, 0));
        wn_play play = {wave, .phase = fmodf(14 * around + (float)chance / 5000, 1), .speed = 1};
        check(wn_objects_play(animator, 1, &object, &play));
    }
}

int main(void) {
    glfwInit();
    GLFWwindow *window = glfwCreateWindow(960, 540, "Winnow", NULL, NULL);
    glfwMakeContextCurrent(window);
    wn_context *context;
    wn_renderer *renderer;
    wn_context_desc desc = {sizeof desc, .get_proc = glfwGetProcAddress};
    check(wn_context_create(&desc, &context));
    check(wn_renderer_create(context, NULL, &renderer));
    fill_stadium(renderer);

    mat4 view, projection;
    glm_lookat((vec3){-4, 3.5f, -17}, (vec3){5, 5.2f, -30}, GLM_YUP, view);
    glm_perspective(glm_rad(35), 960.0f / 540, 0.5f, 100, projection);
    wn_camera camera = {sizeof camera, view[0], projection[0], 960, 540};
    wn_sun sun = {sizeof sun, .direction = {-2, 3, 2}, .shadow_distance = 50, .cascades = 2};
    wn_frame_desc frame = {sizeof frame, .sun = &sun};
    for (; !glfwWindowShouldClose(window); glfwSwapBuffers(window), glfwPollEvents()) {
        check(wn_renderer_set_time(renderer, glfwGetTime()));
        check(wn_renderer_draw(renderer, &camera, &frame));
        check(wn_frame_end(context));
    }
    wn_context_destroy(context);
    glfwTerminate();
}

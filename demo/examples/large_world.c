/* A spiral of dominoes, 10,000 km from the origin on every axis. Floats are a metre apart there,
 * and a domino is 8 mm thick. Only positions need doubles: the objects', the camera's and the
 * lamp's. */
#include <GLFW/glfw3.h>
#include <cglm/cglm.h>
#include <stdio.h>
#include <stdlib.h>
#include <winnow/render.h>

enum { DOMINOES = 4000 };

static const double site[3] = {1e7, 1e7, -1e7}; /* in metres */

static void check(wn_result result) {
    if (result != WN_OK) {
        fprintf(stderr, "%s\n", wn_last_error());
        exit(1);
    }
}

/* Stands a block at (x, y, z) from the site. */
static void add_block(wn_scene *scene, wn_model cube, vec3 at, float angle, vec3 size,
                      uint32_t tint) {
    mat4 local;
    glm_translate_make(local, at);
    glm_rotate_y(local, angle, local);
    glm_scale(local, size);
    glm_translate(local, (vec3){-0.5f, 0, -0.5f});

    double transform[16];
    for (int i = 0; i < 16; i++)
        transform[i] = local[i / 4][i % 4];
    for (int i = 0; i < 3; i++)
        transform[12 + i] += site[i];
    wn_object block;
    check(wn_objects_add_double(scene, cube, 1, transform, 0, &block));
    check(wn_objects_set_data(scene, 1, &block, (uint32_t[4]){tint}, 0));
}

static uint8_t wave(float phase) {
    return (uint8_t)(165 + 90 * cosf(phase));
}

static void build(wn_renderer *renderer) {
    uint32_t faces[6][2] = {{0 << 15}, {1 << 15}, {2 << 15}, {3 << 15}, {4 << 15}, {5 << 15}};
    wn_geometry quads;
    wn_model cube;
    check(wn_geometry_create_quads(renderer, faces, 6, &quads));
    check(wn_renderer_create_model(renderer, quads, (wn_material){0}, &cube));

    wn_scene *scene = wn_renderer_scene(renderer);
    add_block(scene, cube, (vec3){0, -1, 0}, 0, (vec3){40, 1, 40}, wn_tint(225, 215, 200, 255));
    for (int i = 0; i < DOMINOES; i++) {
        float angle = 1.8f * sqrtf((float)i + 16), radius = 0.0175f * angle, hue = angle / 5;
        add_block(scene, cube, (vec3){radius * cosf(angle), 0, -radius * sinf(angle)}, angle,
                  (vec3){0.024f, 0.048f, 0.008f},
                  wn_tint(wave(hue), wave(hue - 2), wave(hue - 4), 255));
    }
}

/* As glm_lookat. The translation must come from the very numbers that the rotation holds. */
static void look(const double eye[3], vec3 ahead, double view[16]) {
    mat4 rotation;
    glm_look(GLM_VEC3_ZERO, ahead, GLM_YUP, rotation);
    for (int i = 0; i < 16; i++)
        view[i] = rotation[i / 4][i % 4];
    for (int i = 0; i < 3; i++)
        view[12 + i] = -(view[i] * eye[0] + view[4 + i] * eye[1] + view[8 + i] * eye[2]);
}

static void draw(wn_renderer *renderer, int width, int height) {
    float x = sinf((float)glfwGetTime() / 20), z = cosf((float)glfwGetTime() / 20);
    double eye[3] = {site[0] + 0.62 * x, site[1] + 0.33, site[2] + 0.62 * z}, view[16];
    mat4 projection;
    look(eye, (vec3){-x, -0.42f, -z}, view);
    glm_perspective(glm_rad(50), (float)width / (float)height, 0.05f, 30, projection);
    wn_camera camera = {sizeof camera, .view_double = view, .projection = projection[0],
                        .width = width, .height = height};

    double flame[3] = {site[0], site[1] + 0.09, site[2]};
    wn_lamp lamp = {sizeof lamp, .position_double = flame, .color = {0.03f, 0.017f, 0.006f},
                    .range = 1, .shadow_size = 512};
    wn_sun sun = {
        sizeof sun, {-5, 2.6f, 1}, {1.1f, 0.85f, 0.62f}, .shadow_distance = 4, .cascades = 2};
    wn_sky dusk = {sizeof dusk,
                   .zenith = {0.05f, 0.1f, 0.35f},
                   .horizon = {0.6f, 0.42f, 0.4f},
                   .ambient_above = {0.14f, 0.17f, 0.3f},
                   .ambient_below = {0.2f, 0.16f, 0.14f},
                   .fog_density = 0.4f,
                   .fog_start = 1};
    wn_frame_desc frame = {sizeof frame, .sun = &sun, .lamp = &lamp, .sky = &dusk,
                           .flags = WN_FRAME_TONE_MAP};
    check(wn_renderer_draw(renderer, &camera, &frame));
}

int main(void) {
    glfwInit();
    GLFWwindow *window = glfwCreateWindow(960, 540, "Winnow: a large world", NULL, NULL);
    glfwMakeContextCurrent(window);

    wn_context *context;
    wn_renderer *renderer;
    wn_context_desc desc = {sizeof desc, .get_proc = glfwGetProcAddress};
    wn_scene_desc large = {sizeof large, .flags = WN_SCENE_DOUBLE_PRECISION};
    wn_renderer_desc options = {sizeof options, .scene = &large};
    check(wn_context_create(&desc, &context));
    check(wn_renderer_create(context, &options, &renderer));
    build(renderer);

    while (!glfwWindowShouldClose(window)) {
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        if (width > 0 && height > 0)
            draw(renderer, width, height);
        check(wn_frame_end(context));
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    wn_context_destroy(context);
    glfwTerminate();
}

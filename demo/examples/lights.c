/* 10,000 lanterns drift among pillars, and each is a real light. The frame finds the few that
 * reach each pixel. */
#include <GLFW/glfw3.h>
#include <cglm/cglm.h>
#include <stdio.h>
#include <stdlib.h>
#include <winnow/render.h>

enum { ROW = 100, LANTERNS = ROW * ROW };

static wn_light lanterns[LANTERNS];

static void check(wn_result result) {
    if (result != WN_OK) {
        fprintf(stderr, "%s\n", wn_last_error());
        exit(1);
    }
}

static void build_hall(wn_renderer *renderer) {
    const int quad[6] = {0, 1, 3, 0, 3, 2};
    float corners[36][3];
    for (int i = 0; i < 36; i++) { /* a cube's twelve triangles, which share no vertex */
        int axis = i / 12, side = i / 6 % 2, corner = quad[side ? i % 6 : 5 - i % 6];
        corners[i][axis] = (float)side - 0.5f;
        corners[i][(axis + 1) % 3] = (float)(corner & 1) - 0.5f;
        corners[i][(axis + 2) % 3] = (float)(corner >> 1) - 0.5f;
    }
    wn_geometry_desc shape = {sizeof shape, .positions = corners[0], .vertex_count = 36};
    wn_material_desc finish = {sizeof finish, .color = {0.6f, 0.6f, 0.6f, 1}, .roughness = 0.35f};
    wn_geometry cube;
    wn_material stone;
    wn_model block;
    check(wn_geometry_create(renderer, &shape, &cube));
    check(wn_material_create(renderer, &finish, &stone));
    check(wn_renderer_create_model(renderer, cube, stone, &block));
    for (int i = 0; i <= LANTERNS; i++) { /* the last is the floor */
        int x = i % ROW - ROW / 2, z = i / ROW - ROW / 2;
        float height = 4 + 3 * sinf((float)x * 0.9f) * cosf((float)z * 0.7f);
        mat4 place;
        glm_scale_make(place, i < LANTERNS ? (vec3){0.7f, height, 0.7f} : (vec3){900, 0.1f, 900});
        glm_translated(place, (vec3){4 * (float)x, 0, 4 * (float)z});
        check(wn_objects_add(wn_renderer_scene(renderer), block, 1, place[0], 0, NULL));
    }
}

static void add_lanterns(wn_lights *set) {
    for (int i = 0; i < LANTERNS; i++) {
        wn_light_source lantern = {.range = 3.5f}; /* give it a direction and cones for a spot */
        for (int channel = 0; channel < 3; channel++)
            lantern.color[channel] = 0.4f * expf(1.6f * sinf((float)(i * 5 + channel)));
        check(wn_lights_add(set, 1, &lantern, &lanterns[i]));
    }
}

static void move_lanterns(wn_lights *set, float time) {
    static vec3 positions[LANTERNS];
    for (int i = 0; i < LANTERNS; i++) {
        int x = i % ROW - ROW / 2, z = i / ROW - ROW / 2;
        float phase = (float)i * 2.4f;
        positions[i][0] = 4 * (float)x + 1.4f * cosf(time + phase);
        positions[i][1] = 1 + 0.4f * sinf(time * 0.7f + (float)i);
        positions[i][2] = 4 * (float)z + 1.4f * sinf(time + phase);
    }
    check(wn_lights_move(set, LANTERNS, lanterns, positions[0], 0));
}

static void draw(wn_renderer *renderer, wn_lights *set, int width, int height) {
    mat4 view, projection;
    glm_lookat((vec3){2, 10, 40}, (vec3){-9, 0, 16}, GLM_YUP, view);
    glm_perspective(glm_rad(50), (float)width / (float)height, 1, 300, projection);
    wn_camera camera = {sizeof camera, view[0], projection[0], .width = width, .height = height};
    wn_sky night = {sizeof night, .horizon = {0.01f, 0.012f, 0.03f},
                    .ambient_above = {0.01f, 0.015f, 0.03f}, .fog_density = 0.02f, .fog_start = 20};
    wn_frame_lights lights = {sizeof lights, .set = set};
    wn_frame_desc frame = {sizeof frame, .sky = &night, .lights = &lights,
                           .flags = WN_FRAME_TONE_MAP};
    check(wn_renderer_draw(renderer, &camera, &frame));
}

int main(void) {
    glfwInit();
    GLFWwindow *window = glfwCreateWindow(960, 540, "Winnow: lights", NULL, NULL);
    glfwMakeContextCurrent(window);

    wn_context *context;
    wn_renderer *renderer;
    wn_lights *set;
    wn_context_desc desc = {sizeof desc, .get_proc = glfwGetProcAddress};
    check(wn_context_create(&desc, &context));
    check(wn_renderer_create(context, NULL, &renderer));
    check(wn_lights_create(context, NULL, &set));
    build_hall(renderer);
    add_lanterns(set);

    while (!glfwWindowShouldClose(window)) {
        move_lanterns(set, (float)glfwGetTime());
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        if (width > 0 && height > 0)
            draw(renderer, set, width, height);
        check(wn_frame_end(context));
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    wn_context_destroy(context);
    glfwTerminate();
}

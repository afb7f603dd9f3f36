/* Loads a glTF, GLB or OBJ file, and draws it with shadows from a camera that circles it. */
#include <GLFW/glfw3.h>
#include <cglm/cglm.h>
#include <stdio.h>
#include <stdlib.h>
#include <winnow/assets.h>

static void check(wn_result result) {
    if (result != WN_OK)
        fprintf(stderr, "%s\n", wn_last_error()), exit(1);
}

int main(int argc, char **argv) {
    wn_asset *asset;
    wn_asset_desc file = {sizeof file, .path = argc > 1 ? argv[1] : "temple.gltf"};
    check(wn_asset_load(&file, &asset));
    for (uint32_t i = 0; i < asset->warning_count; i++)
        fprintf(stderr, "warning: %s\n", asset->warnings[i]);

    glfwInit();
    GLFWwindow *window = glfwCreateWindow(960, 540, "Winnow", NULL, NULL);
    glfwMakeContextCurrent(window);
    wn_context *context;
    wn_renderer *renderer;
    wn_prefab *prefab;
    wn_context_desc desc = {sizeof desc, .get_proc = glfwGetProcAddress};
    check(wn_context_create(&desc, &context));
    check(wn_renderer_create(context, NULL, &renderer));
    check(wn_prefab_create(renderer, asset, NULL, &prefab));
    check(wn_prefab_place(prefab, NULL, NULL));

    for (; !glfwWindowShouldClose(window); glfwSwapBuffers(window), glfwPollEvents()) {
        float size = glm_vec3_distance(asset->box_min, asset->box_max);
        vec3 center, eye = {0, 0.2f * size, 0.9f * size};
        mat4 view, projection;
        glm_vec3_center(asset->box_min, asset->box_max, center);
        glm_vec3_rotate(eye, (float)glfwGetTime() / 8, GLM_YUP);
        glm_vec3_add(eye, center, eye);
        glm_lookat(eye, center, GLM_YUP, view);
        glm_perspective(glm_rad(30), 960.0f / 540, size / 10, 2 * size, projection);
        wn_camera camera = {sizeof camera, view[0], projection[0], 960, 540};
        wn_sun sun = {sizeof sun, .direction = {-3, 3, 2}, .shadow_distance = 2 * size};
        wn_frame_desc frame = {sizeof frame, .sun = &sun};
        check(wn_renderer_draw(renderer, &camera, &frame));
        check(wn_frame_end(context));
    }
    wn_context_destroy(context);
    wn_asset_destroy(asset);
    glfwTerminate();
}

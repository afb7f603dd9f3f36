/* A field of barley in the wind. A material's own GLSL bends and colours it, so nothing is uploaded
 * for any stalk. */
#include <GLFW/glfw3.h>
#include <cglm/cglm.h>
#include <stdio.h>
#include <stdlib.h>
#include <winnow/render.h>

static const char bend[] =
    "void vertex(inout wn_hook_vertex v) {\n"
    "    vec3 wind = wn_parameter(0).xyz, root = wn_transform()[3];\n"
    "    float wave = dot(root, wind) * 2.0 + sin(root.z * 0.5 - root.x * 0.3) - 2.0 * wn_time();\n"
    "    float gust = 0.5 + 0.5 * sin(wave), height = v.position.y;\n"
    "    vec3 push = wind * mat3(wn_transform()) * gust * height * height; // in model space\n"
    "    v.position += push - vec3(0.0, 0.6 * dot(push, push), 0.0);\n"
    "    v.custom.xy = vec2(height, gust);\n"
    "}\n";

static const char ripen[] =
    "void surface(inout wn_hook_surface s) {\n"
    "    vec3 stalk = vec3(0.03, 0.07, 0.01), ear = vec3(0.62, 0.42, 0.1) + 0.2 * s.custom.y;\n"
    "    s.color.rgb = mix(stalk, ear, s.custom.x * s.custom.x);\n"
    "    s.normal = normalize(s.normal + vec3(0.0, 2.0, 0.0)); // thin leaves let light through\n"
    "}\n";

static void check(wn_result result) {
    if (result != WN_OK) {
        fprintf(stderr, "%s\n", wn_last_error());
        exit(1);
    }
}

static wn_model model_of(wn_renderer *renderer, wn_geometry_desc shape, wn_material_desc look) {
    wn_geometry geometry;
    wn_material material;
    wn_model model;
    shape.struct_size = sizeof shape;
    look.struct_size = sizeof look;
    check(wn_geometry_create(renderer, &shape, &geometry));
    check(wn_material_create(renderer, &look, &material));
    check(wn_renderer_create_model(renderer, geometry, material, &model));
    return model;
}

static void sow(wn_renderer *renderer) {
    /* No vertex goes farther than the margin, so no stalk is culled while it shows. */
    wn_hook_desc glsl = {sizeof glsl, bend, ripen, .margin = 0.65f};
    wn_hook hook;
    check(wn_hook_create(renderer, &glsl, &hook));

    const float stalk[] = {-0.012f, 0,       0,      0.012f, 0,      0,     0,     0.45f,
                           0,       -0.008f, 0.45f,  0,      0.004f, 0.75f, 0,     -0.022f,
                           0.84f,   0,       0.022f, 0.84f,  0,      0,     1.05f, 0};
    const uint32_t faces[] = {0, 1, 2, 0, 2, 3, 3, 2, 4, 4, 6, 5, 5, 6, 7};
    const float soil[] = {-9000, 0, 90, 9000, 0, 90, 0, 0, -9000};
    wn_model barley = model_of(
        renderer,
        (wn_geometry_desc){
            .positions = stalk, .vertex_count = 8, .indices = faces, .index_count = 15},
        (wn_material_desc){
            .flags = WN_MATERIAL_DOUBLE_SIDED, .hook = hook, .parameters = {{0.5f, 0, 0.15f}}});
    wn_model ground = model_of(renderer, (wn_geometry_desc){.positions = soil, .vertex_count = 3},
                               (wn_material_desc){.color = {0.55f, 0.42f, 0.12f, 1}});

    wn_scene *scene = wn_renderer_scene(renderer);
    check(wn_objects_add(scene, ground, 1, GLM_MAT4_IDENTITY[0], 0, NULL));
    for (int i = 0; i < 100000; i++) {
        float far = 0.012f * powf((float)i, 0.68f), angle = (float)fmod(i * 2.399963, 2 * GLM_PI);
        mat4 place;
        glm_translate_make(place,
                           (vec3){far * cosf(angle), -0.12f * sinf((float)i), far * sinf(angle)});
        glm_rotate_y(place, sinf((float)i * 7), place);
        check(wn_objects_add(scene, barley, 1, place[0], 0, NULL));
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
    sow(renderer);

    for (; !glfwWindowShouldClose(window); glfwSwapBuffers(window), glfwPollEvents()) {
        mat4 view, projection;
        glm_look((vec3){0, 2.4f, 3}, (vec3){0, -1, -5}, GLM_YUP, view);
        glm_perspective(glm_rad(45), 960.0f / 540, 0.5f, 1000, projection);
        wn_camera camera = {sizeof camera, view[0], projection[0], 960, 540};
        wn_sun sun = {sizeof sun, .direction = {-2, 3, 2}, .shadow_distance = 12, .cascades = 1};
        wn_frame_desc frame = {sizeof frame, .sun = &sun};
        check(wn_renderer_set_time(renderer, glfwGetTime()));
        check(wn_renderer_draw(renderer, &camera, &frame));
        check(wn_frame_end(context));
    }
    wn_context_destroy(context);
    glfwTerminate();
}

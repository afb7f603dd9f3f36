/* A host with a renderer of its own. It keeps its loader, buffers and shaders, and takes only the
 * draw lists. Each of the 90,000 towers is coloured by its level of detail. One call prepares the
 * camera's view and a map's, which shows each tower at the level that the camera chose. */
#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <cglm/cglm.h>
#include <stdio.h>
#include <stdlib.h>
#include <winnow/winnow.h>

enum { ROW = 300, LEVELS = 3, RING = 24 };

static const char vertex_shader[] =
    "layout(location = 0) uniform mat4 view_projection;\n"
    "layout(location = 0) in vec3 position;\n"
    "out vec3 color;\n"
    "const vec3 palette[] = {vec3(0.95, 0.55, 0.2), vec3(0.3, 0.7, 0.6), vec3(0.3, 0.4, 0.8)};\n"
    "void main() {\n"
    "    gl_Position = view_projection * vec4(wn_transform() * vec4(position, 1), 1);\n"
    "    vec3 normal = wn_normal(position.y > 0 ? vec3(0, 1, 0) : position);\n"
    "    color = palette[wn_level()] * (0.6 + 0.4 * dot(normal, vec3(0.6, 0.8, 0)));\n"
    "}\n";
static const char fragment_shader[] = "in vec3 color;\n"
                                      "out vec4 pixel;\n"
                                      "void main() { pixel = vec4(color, 1); }\n";

static void check(wn_result result) {
    if (result != WN_OK) {
        fprintf(stderr, "%s\n", wn_last_error());
        exit(1);
    }
}

/* Winnow's GLSL goes between the version line and the host's own. */
static void attach(GLuint program, GLenum type, const char *from_winnow, const char *own) {
    GLuint shader = glCreateShader(type);
    glShaderSource(shader, 3, (const char *[]){"#version 450\n", from_winnow, own}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

/* Fills and binds the host's buffers with a cone of 24, 6 and 3 sides, and tells Winnow where in
 * the index buffer each lies. */
static wn_model create_tower(wn_scene *scene) {
    vec3 vertices[RING + 1] = {[RING] = {0, 3, 0}};
    for (int i = 0; i < RING; i++) {
        float angle = 2 * GLM_PIf * (float)i / RING;
        glm_vec3_copy((vec3){cosf(angle), 0, -sinf(angle)}, vertices[i]);
    }

    const uint32_t sides[LEVELS] = {24, 6, 3};
    const float min_pixels[LEVELS] = {60, 20, 6};
    uint32_t indices[LEVELS * RING * 3], count = 0;
    wn_mesh meshes[LEVELS];
    wn_lod lods[LEVELS];
    for (int level = 0; level < LEVELS; level++) {
        meshes[level] = (wn_mesh){.index_count = sides[level] * 3, .first_index = count};
        lods[level] = (wn_lod){&meshes[level], .mesh_count = 1, .min_pixels = min_pixels[level]};
        for (uint32_t i = 0, step = RING / sides[level]; i < RING; i += step) {
            indices[count++] = i;
            indices[count++] = (i + step) % RING;
            indices[count++] = RING;
        }
    }

    GLuint array, buffers[2];
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, sizeof vertices, vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, count * sizeof *indices, indices, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);

    wn_model_desc desc = {sizeof desc, lods, LEVELS, .center = {0, 1.3f, 0}, .radius = 1.7f};
    wn_model tower;
    check(wn_model_create(scene, &desc, &tower));
    return tower;
}

static void add_towers(wn_scene *scene, wn_model tower) {
    for (int z = 0; z < ROW; z++) {
        mat4 places[ROW];
        for (int x = 0; x < ROW; x++)
            glm_translate_make(places[x], (vec3){3 * (float)x - 450, 0, 3 * (float)z - 450});
        check(wn_objects_add(scene, tower, ROW, places[0][0], 0, NULL));
    }
}

/* Into the window's lower left corner. */
static void draw(wn_view *view, const wn_camera *camera) {
    mat4 view_projection;
    glm_mat4_mul((vec4 *)camera->projection, (vec4 *)camera->view, view_projection);
    glUniformMatrix4fv(0, 1, GL_FALSE, view_projection[0]);
    glViewport(0, 0, (GLsizei)camera->width, (GLsizei)camera->height);
    glScissor(0, 0, (GLsizei)camera->width, (GLsizei)camera->height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    check(wn_view_draw(view, WN_PASS_MAIN, 0, GL_TRIANGLES, GL_UNSIGNED_INT));
}

static void draw_frame(wn_view *view, wn_view *map, int width, int height) {
    float turn = 0.1f * (float)glfwGetTime();
    vec3 forward = {sinf(turn), -0.3f, cosf(turn)};
    mat4 eye, perspective, above, flat;
    glm_look((vec3){0, 10, 0}, forward, GLM_YUP, eye);
    glm_perspective(glm_rad(50), (float)width / (float)height, 0.5f, 1000, perspective);
    glm_look((vec3){0, 10, 0}, (vec3){0, -1, 0}, forward, above);
    glm_ortho(-120, 120, -120, 120, 0, 20, flat);

    int side = height / 2 + 1;
    wn_camera camera = {sizeof camera, eye[0], perspective[0], .width = width, .height = height};
    wn_camera map_camera = {sizeof map_camera, above[0], flat[0], .width = side, .height = side};
    wn_prepare_desc same_levels = {sizeof same_levels, .lod_view = view};
    const wn_view_request requests[] = {{view, &camera}, {map, &map_camera, &same_levels}};
    check(wn_views_prepare(2, requests));
    draw(view, &camera);
    draw(map, &map_camera);
}

int main(void) {
    glfwInit();
    GLFWwindow *window = glfwCreateWindow(960, 540, "Winnow: own shaders", NULL, NULL);
    glfwMakeContextCurrent(window);

    wn_context *context;
    wn_scene *scene;
    wn_view *view, *map;
    wn_context_desc desc = {sizeof desc, .get_proc = glfwGetProcAddress};
    check(wn_context_create(&desc, &context));
    check(wn_scene_create(context, NULL, &scene));
    check(wn_view_create(scene, NULL, &view));
    check(wn_view_create(scene, NULL, &map));
    gladLoadGL(glfwGetProcAddress);
    add_towers(scene, create_tower(scene));

    /* Set once: Winnow's calls leave the host's state as they find it. */
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, wn_glsl(context, WN_STAGE_VERTEX), vertex_shader);
    attach(program, GL_FRAGMENT_SHADER, "", fragment_shader);
    glLinkProgram(program);
    glUseProgram(program);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glEnable(GL_SCISSOR_TEST);
    glClearColor(0.08f, 0.09f, 0.14f, 1);

    while (!glfwWindowShouldClose(window)) {
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        if (width > 0 && height > 0)
            draw_frame(view, map, width, height);
        check(wn_frame_end(context));
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    wn_context_destroy(context);
    glfwTerminate();
}

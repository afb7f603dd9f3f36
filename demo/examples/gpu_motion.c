/* A host whose compute shader owns the objects: a galaxy of 50,000 shards. Their places and colours
 * go from the host's buffer to the scene without touching the CPU. */
#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <cglm/cglm.h>
#include <stdio.h>
#include <stdlib.h>
#include <winnow/render.h>

enum { GROUP = 50, SHARDS = 1000 * GROUP, SHARD_BYTES = 64 };

static const char simulation[] =
    "#version 450\n"
    "layout(local_size_x = 50) in;\n"
    "struct Shard { vec3 position; float scale; vec4 rotation; uvec4 data; uint model; };\n"
    "layout(std430, binding = 0) writeonly buffer Shards { Shard shards[]; };\n"
    "layout(location = 0) uniform float time;\n"
    "layout(location = 1) uniform uint model;\n"
    "void main() {\n"
    "    uint i = gl_GlobalInvocationID.x;\n"
    "    uvec3 hash = i * uvec3(3518319155u, 2882110345u, 2360945575u);\n"
    "    vec3 random = vec3((hash ^ hash >> 15) * 2246822519u) / 4294967296.0;\n"
    "    float radius = 4 + 96 * random.x, spread = pow(abs(2 * random.y - 1), 3);\n"
    "    float arm = 2.0944 * (i % 3) + sign(random.y - 0.5) * spread;\n"
    "    float angle = arm - 0.05 * radius + 0.3 * time;\n"
    "    vec3 position = vec3(radius * cos(angle), 5 * random.z, radius * sin(angle));\n"
    "    vec4 rotation = vec4(normalize(random + 0.1) * sin(time + i), cos(time + i));\n"
    "    vec3 color = mix(vec3(1, 0.8, 0.4), vec3(0.35, 0.55, 1), smoothstep(0, 0.7, random.x));\n"
    "    uvec4 tint = uvec4(packUnorm4x8(vec4(color, 1)), 0, 0, 0);\n"
    "    shards[i] = Shard(position, 0.25, rotation, tint, model);\n"
    "}\n";

static void check(wn_result result) {
    if (result != WN_OK) {
        fprintf(stderr, "%s\n", wn_last_error());
        exit(1);
    }
}

static wn_model create_shard(wn_renderer *renderer) {
    const float corners[] = {1, 1, 1, 1, -1, -1, -1, 1, -1, -1, -1, 1};
    const uint32_t sides[] = {0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2};
    wn_geometry_desc desc = {sizeof desc, .positions = corners, .vertex_count = 4, .indices = sides,
                             .index_count = 12};
    wn_geometry tetrahedron;
    wn_model shard;
    check(wn_geometry_create(renderer, &desc, &tetrahedron));
    check(wn_renderer_create_model(renderer, tetrahedron, (wn_material){0}, &shard));
    return shard;
}

/* Binds the simulation and its buffer, and says where a Shard keeps each thing that
 * Winnow needs. */
static wn_gpu_update_desc start_simulation(wn_scene *scene, wn_model shard) {
    GLuint buffer;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, (GLsizeiptr)SHARDS * SHARD_BYTES, NULL, 0);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glUseProgram(glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, (const char *[]){simulation}));
    glUniform1ui(1, shard.index);

    wn_gpu_update_desc update = {
        .struct_size = sizeof update,
        .count = SHARDS,
        .format = WN_TRANSFORM_COMPACT,
        .transforms = {buffer, SHARD_BYTES, 0},
        .data = {buffer, SHARD_BYTES, 32},
        .models = {buffer, SHARD_BYTES, 48},
    };
    check(wn_objects_reserve_models(scene, SHARDS, &shard, 1, &update.first_index));
    return update;
}

static void draw(wn_renderer *renderer, int width, int height) {
    mat4 view, projection;
    glm_lookat((vec3){0, 85, 135}, (vec3){0, -18, 0}, GLM_YUP, view);
    glm_perspective(glm_rad(45), (float)width / (float)height, 1, 500, projection);
    wn_camera camera = {sizeof camera, view[0], projection[0], .width = width, .height = height};
    wn_sun sun = {sizeof sun, .direction = {1, 2, 2}};
    wn_sky night = {sizeof night, .horizon = {0, 0, 0.01f}, .ambient_above = {0.4f, 0.4f, 0.4f}};
    wn_frame_desc frame = {sizeof frame, .sun = &sun, .sky = &night};
    check(wn_renderer_draw(renderer, &camera, &frame));
}

int main(void) {
    glfwInit();
    GLFWwindow *window = glfwCreateWindow(960, 540, "Winnow: GPU motion", NULL, NULL);
    glfwMakeContextCurrent(window);

    wn_context *context;
    wn_renderer *renderer;
    wn_context_desc desc = {sizeof desc, .get_proc = glfwGetProcAddress};
    check(wn_context_create(&desc, &context));
    check(wn_renderer_create(context, NULL, &renderer));
    gladLoadGL(glfwGetProcAddress);
    wn_scene *scene = wn_renderer_scene(renderer);
    wn_gpu_update_desc update = start_simulation(scene, create_shard(renderer));

    while (!glfwWindowShouldClose(window)) {
        glUniform1f(0, (float)glfwGetTime());
        glDispatchCompute(SHARDS / GROUP, 1, 1);
        check(wn_objects_update_gpu(scene, &update)); /* it issues the barriers */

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

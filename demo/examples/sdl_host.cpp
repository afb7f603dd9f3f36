// A C++ host on SDL2 and libepoxy. It draws a chequered floor, has Winnow add 10,000 pyramids, then
// floods them with water of its own. All three share one depth buffer.
#include <SDL.h>
#include <cglm/cglm.h>
#include <epoxy/gl.h>
#include <winnow/render.h>

#include <cstdio>
#include <memory>
#include <stdexcept>

namespace {

const char *const plane_vertex_shader = R"(#version 450
    layout(location = 0) uniform mat4 view_projection;
    layout(location = 1) uniform float height;
    out vec2 place;
    void main() {
        place = 800 * vec2(gl_VertexID >> 1, gl_VertexID & 1) - 400;
        gl_Position = view_projection * vec4(place.x, height, place.y, 1);
    })";

const char *const plane_fragment_shader = R"(#version 450
    layout(location = 2) uniform vec4 color;
    in vec2 place;
    out vec4 pixel;
    void main() {
        float chequer = mod(floor(place.x / 4) + floor(place.y / 4), 2);
        pixel = color.a < 1 ? color : color * (0.6 + 0.4 * chequer);
    })";

void check(wn_result result) {
    if (result != WN_OK)
        throw std::runtime_error(wn_last_error());
}

template <typename Desc> Desc defaults() {
    Desc desc{};
    desc.struct_size = sizeof desc;
    return desc;
}

void use_plane_program() {
    GLuint program = glCreateProgram(), array;
    for (auto [type, source] : {std::pair{GL_VERTEX_SHADER, plane_vertex_shader},
                                std::pair{GL_FRAGMENT_SHADER, plane_fragment_shader}}) {
        GLuint shader = glCreateShader(type);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

void draw_plane(float height, float red, float green, float blue, float alpha) {
    glUniform1f(1, height);
    glUniform4f(2, red, green, blue, alpha);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void add_pyramids(wn_renderer *renderer) {
    // No corner is shared, so each side is flat.
    const float corners[] = {0, 2, 0, 2,  -1, 0, 0, -1, -2, 0, 2, 0, 0, -1, -2, -2, -1, 0,
                             0, 2, 0, -2, -1, 0, 0, -1, 2,  0, 2, 0, 0, -1, 2,  2,  -1, 0};
    auto shape = defaults<wn_geometry_desc>();
    shape.positions = corners;
    shape.vertex_count = 12;
    wn_geometry geometry;
    wn_model pyramid;
    check(wn_geometry_create(renderer, &shape, &geometry));
    check(wn_renderer_create_model(renderer, geometry, wn_material{}, &pyramid));

    wn_scene *scene = wn_renderer_scene(renderer);
    const uint32_t terracotta[4] = {wn_tint(230, 120, 70, 255)};
    for (int x = -400; x < 400; x += 8) {
        for (int z = -400; z < 400; z += 8) {
            mat4 place = GLM_MAT4_IDENTITY_INIT;
            place[3][0] = float(x);
            place[3][2] = float(z);
            wn_object object;
            check(wn_objects_add(scene, pyramid, 1, place[0], 0, &object));
            check(wn_objects_set_data(scene, 1, &object, terracotta, 0));
        }
    }
}

void draw(wn_renderer *renderer, int width, int height) {
    float turn = 0.3f + float(SDL_GetTicks()) / 10000;
    vec3 eye = {4, 8, 4}, ahead = {sinf(turn), -0.35f, cosf(turn)}, up = {0, 1, 0};
    mat4 view, projection, view_projection;
    glm_look(eye, ahead, up, view);
    glm_perspective(glm_rad(50), float(width) / float(height), 1, 600, projection);
    glm_mat4_mul(projection, view, view_projection);

    glViewport(0, 0, width, height);
    glClearColor(0.75f, 0.85f, 0.95f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUniformMatrix4fv(0, 1, GL_FALSE, view_projection[0]);
    draw_plane(-0.5f, 0.95f, 0.9f, 0.75f, 1);

    auto camera = defaults<wn_camera>();
    camera.view = view[0];
    camera.projection = projection[0];
    camera.width = uint32_t(width);
    camera.height = uint32_t(height);
    auto sun = defaults<wn_sun>();
    auto frame = defaults<wn_frame_desc>();
    frame.sun = &sun;
    frame.flags = WN_FRAME_KEEP;
    check(wn_renderer_draw(renderer, &camera, &frame));

    draw_plane(0.5f, 0.1f, 0.5f, 0.8f, 0.5f);
}

void run(SDL_Window *window) {
    auto desc = defaults<wn_context_desc>();
    desc.get_proc = [](const char *name) {
        return reinterpret_cast<wn_gl_proc>(SDL_GL_GetProcAddress(name));
    };
    wn_context *context;
    check(wn_context_create(&desc, &context));
    std::unique_ptr<wn_context, decltype(&wn_context_destroy)> owner(context, wn_context_destroy);

    wn_renderer *renderer;
    check(wn_renderer_create(context, nullptr, &renderer));
    add_pyramids(renderer);
    use_plane_program();

    while (!SDL_QuitRequested()) {
        int width, height;
        SDL_GL_GetDrawableSize(window, &width, &height);
        draw(renderer, width, height);
        check(wn_frame_end(context));
        SDL_GL_SwapWindow(window);
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
    }
}

} // namespace

int main(int, char **) try {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Window *window = SDL_CreateWindow("Winnow: SDL host", SDL_WINDOWPOS_CENTERED,
                                          SDL_WINDOWPOS_CENTERED, 960, 540, SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window))
        throw std::runtime_error(SDL_GetError());
    run(window);
    SDL_Quit();
    return 0;
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}

// What comes before a hook's text; render.h describes it. hooks.glsl has the functions.
#define WN_HOOK_INTERFACE

struct wn_hook_vertex {
    vec3 position, normal;
    vec2 uv;
    vec4 color, custom;
};

struct wn_hook_surface {
    vec4 color;
    vec3 normal, emissive;
    float metallic, roughness, occlusion;
    vec3 position, to_eye;
    float distance;
    vec2 uv;
    vec4 custom;
};

float wn_time();
vec3 wn_eye();
uvec4 wn_data();
uvec2 wn_object();
vec4 wn_parameter(int wn_which);
vec4 wn_sample(int wn_which, vec2 wn_uv);

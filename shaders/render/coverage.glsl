// Which fragments a surface has: the same answer in the picture, in shadows and in picking.
#define VARYING in
#include "render/frame.glsl"
#include "render/varyings.glsl"

layout(binding = WN_UNIT_TEXTURES) uniform sampler2DArray textures;

vec4 texture_color() {
#ifdef TEXTURED
    // All textures share a sampler that repeats, so a clamped one keeps a filter's width from its
    // edge.
    vec2 margin = clamp(fwidth(v_uv), 0.5 * frame.texture_texel, 0.5);
    vec2 uv = v_texture.y > 0.0 ? clamp(v_uv, margin, 1.0 - margin) : v_uv;
    vec4 color = texture(textures, vec3(uv, v_texture.x));
    return v_texture.x < 0.0 ? vec4(1.0) : color;
#else
    return vec4(1.0);
#endif
}

bool faces_viewer() {
#ifdef BLENDED
    return gl_FrontFacing != (v_sides.x > 0.0); // the blended pass is not split by winding
#else
    return gl_FrontFacing;
#endif
}

void discard_holes(float alpha) {
#ifdef ALPHA_TEST
    if (alpha < v_texture.z) discard;
#endif
#ifdef BLENDED
    if (alpha <= 0.0 || (!faces_viewer() && v_sides.y == 0.0)) discard;
#endif
#ifdef FADE
    if (wn_faded_out(v_fade)) discard;
#endif
}

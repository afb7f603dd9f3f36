// Where a fragment looks in the sun's shadow maps.
//
// Multisampling evaluates a fragment at its pixel's centre, even outside its triangle. For one seen
// edge on, that can be anywhere on the line of sight, and its normal of any length. Casters are left
// out on the promise that no lookup strays from the frustum, so this file keeps them from it.

#ifdef SOFT_SHADOWS
const float LIFT_TEXELS = 1.8;
#else
const float LIFT_TEXELS = 1.2;
#endif

float depth_in_view() {
    return dot(v_position, frame.view_axis.xyz) + frame.view_axis.w;
}

#ifdef SUN_SHADOWS
struct SunLookup {
    vec3 at; // from -1 to 1 in the cascade
    float cascade;
    float faded; // at 1, the map does not count
};

float largest(vec3 v) {
    return max(max(abs(v.x), abs(v.y)), abs(v.z));
}

SunLookup sun_lookup(float side, float range) {
    vec4 found = vec4(v_shadow, frame.last_cascade_layer);
#ifdef CASCADES
    // The finest cascade that holds the point. Its edge is dithered, so that no seam travels.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
    float edge = frame.cascade_edge - frame.cascade_dither * dither;
    for (int i = WN_MAX_CASCADES - 2; i >= 0; i--) {
        vec3 finer = v_shadow * frame.finer_cascades[i].w + frame.finer_cascades[i].xyz;
        found = largest(finer) < edge ? vec4(finer, i) : found;
    }
#endif
    float texel = 2.0 * frame.sun_texel, depth = depth_in_view();
    vec3 at = found.xyz + clamp(v_shadow_lift, -texel, texel) * (side * LIFT_TEXELS);
    bool held = largest(at) < 1.0 && depth >= frame.first_shadow_depth && depth <= frame.last_shadow_depth;
    range = frame.orthographic > 0.0 ? abs(depth) : range;
    return SunLookup(at, found.w, held ? clamp(5.0 * range * frame.shadow_fade - 4.0, 0.0, 1.0) : 1.0);
}
#endif

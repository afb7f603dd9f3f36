// Where a fragment looks in the sun's shadow maps: what the lit pass and the prepass share.
//
// Multisampling evaluates a fragment at its pixel's centre, even outside its triangle. For one seen
// edge on, that can be anywhere on the line of sight, and its normal of any length. Casters are left
// out on the promise that no lookup strays from the frustum, so the lift is held to its length here,
// and shadows.glsl lights what lies outside the shadowed depths.

#ifdef SOFT_SHADOWS
const float LIFT_TEXELS = 1.8;
#else
const float LIFT_TEXELS = 1.2;
#endif

float largest(vec3 v) {
    return max(max(abs(v.x), abs(v.y)), abs(v.z));
}

// The fragment's place, from -1 to 1, in the finest cascade that holds it, and in w that cascade.
vec4 place_in_cascade() {
    vec4 found = vec4(v_shadow, frame.last_cascade_layer);
#ifdef CASCADES
    // The edge is dithered, so that no seam travels.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
    float edge = frame.cascade_edge - frame.cascade_dither * dither;
    for (int i = WN_MAX_CASCADES - 2; i >= 0; i--) {
        vec3 finer = v_shadow * frame.finer_cascades[i].w + frame.finer_cascades[i].xyz;
        found = largest(finer) < edge ? vec4(finer, i) : found;
    }
#endif
    return found;
}

// From that place to the lookup. `side` is -1 on the back of a surface.
vec3 lift_in_cascade(float side) {
    float texel = 2.0 * frame.sun_texel;
    return clamp(v_shadow_lift, -texel, texel) * (side * LIFT_TEXELS);
}

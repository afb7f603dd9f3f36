// The shapes of a light in view. Each is widened by what rounding can take from it.

float range_of(vec4 position) {
    return inversesqrt(position.w) * 1.00001 + 2e-6 * length(position.xyz);
}

struct Cone {
    vec3 axis;
    float cosine, sine; // of the outer angle
};

bool is_spot(vec4 cone) {
    return cone.xyz != vec3(0.0);
}

Cone cone_of(vec4 cone) {
    cone *= inversesqrt(dot(cone.xyz, cone.xyz));
    float cosine = clamp(-cone.w - 2e-6, 0.0, 1.0);
    return Cone(cone.xyz, cosine, sqrt(1.0 - cosine * cosine));
}

// The smallest sphere around all that it reaches.
vec4 sphere_around(wn_visible_light light) {
    float range = range_of(light.position);
    if (!is_spot(light.cone)) {
        return vec4(light.position.xyz, range);
    }
    Cone cone = cone_of(light.cone);
    vec2 shares = cone.cosine > cone.sine ? vec2(0.5 / cone.cosine) : vec2(cone.cosine, cone.sine);
    return vec4(light.position.xyz + cone.axis * (range * shares.x), range * shares.y);
}

float height_over(vec4 plane, vec3 point) {
    return dot(plane.xyz, point) + plane.w;
}

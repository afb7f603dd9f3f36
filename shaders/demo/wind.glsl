// A vertex hook: a west wind, with gusts that travel over the land. A vertex sways downwind by at most
// uv.x, and flutters along its normal by at most uv.y, which is negative on the back of a cloth.
//
// Parameter 0: how fast the material shakes, in radians a second and in radians a metre; then 1 over
// the distance from the eye at which the model is flattened, or 0.

const vec3 DOWNWIND = vec3(0.96, 0.0, -0.28);

// From 0 to 1. Crests are 70 m apart, bent, and move at 11 m/s.
float gust_at(vec3 place) {
    float bend = 1.6 * sin(0.031 * place.z + 0.012 * place.x + 0.13 * wn_time());
    float wave = 0.5 + 0.5 * sin(0.09 * dot(place, DOWNWIND) - wn_time() + bend);
    return wave * wave;
}

void vertex(inout wn_hook_vertex v) {
    mat4x3 to_world = wn_transform();
    vec3 place = to_world * vec4(v.position, 1.0);
    vec3 downwind = normalize(DOWNWIND * mat3(to_world));
    vec4 shaking = wn_parameter(0);

    float height = 1.0 - smoothstep(0.45, 1.0, distance(place, wn_eye()) * shaking.z);
    v.position.y = mix(-0.05, v.position.y, height);

    float gust = gust_at(place);
    float shake = sin(shaking.x * wn_time() - shaking.y * dot(place, vec3(0.8, 0.3, 0.5)));
    v.position += downwind * (v.uv.x * height * (mix(0.05, 0.7, gust) + mix(0.15, 0.3, gust) * shake));

    // Ripples run from the pole, where the flutter is least, and tilt the normal as they pass.
    float ripple = 24.0 * abs(v.uv.y) - 6.5 * wn_time() + 1.1 * v.position.y + 0.2 * to_world[3].z;
    float strength = mix(0.7, 1.0, gust);
    v.position += v.normal * (v.uv.y * strength * sin(ripple));
    v.normal -= downwind * (clamp(8.0 * v.uv.y, -0.7, 0.7) * strength * cos(ripple));
}

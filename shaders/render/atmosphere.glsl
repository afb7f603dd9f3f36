// The sky without its sun and clouds. Fog fades to the same colour, so that it hides any edge.

vec3 sky_gradient(vec3 direction) {
    float low = 1.0 - max(dot(direction, frame.up.xyz), 0.0);
    low *= low;
    return mix(frame.zenith.rgb, frame.horizon.rgb, low * low);
}

vec3 sky_color(vec3 direction) {
    float glow = max(dot(direction, frame.sun_direction.xyz), 0.0);
    glow *= glow;
    glow *= glow;
    // In proportion to the sky's own brightness: no air, no glow.
    return sky_gradient(direction) + frame.sun_color.rgb * (0.3 * frame.horizon.g * glow * glow);
}

vec3 add_fog(vec3 color, vec3 direction, float range) {
    float clear = exp(-frame.fog_density * max(range - frame.fog_start, 0.0));
    return mix(sky_color(direction), color, clear);
}

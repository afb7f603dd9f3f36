// The sky without its sun and clouds: what it shows, and the light that it gives. Fog fades to the
// same colour, so that it hides any edge.

#ifdef ENVIRONMENT
layout(binding = WN_UNIT_ENVIRONMENT) uniform samplerCube environment_map;
layout(std140, binding = WN_ENVIRONMENT_BINDING) uniform Environment {
    wn_environment_block environment;
};

vec3 to_environment(vec3 direction) {
    return direction * mat3(-frame.east.xyz, frame.up.xyz, cross(frame.up.xyz, frame.east.xyz));
}

vec3 environment_at(vec3 direction, float level) {
    return textureLod(environment_map, to_environment(direction), level).rgb *
           frame.environment_intensity;
}

// `blur` runs from 0 to 1. Thin fog that showed the picture's details would look like glass.
vec3 sky_color(vec3 direction, float blur) {
    return environment_at(direction, blur * environment.last_level);
}

vec3 ambient_light(vec3 normal) {
    vec3 n = to_environment(normal);
    vec3 sum = environment.irradiance[0].rgb + environment.irradiance[1].rgb * n.x +
               environment.irradiance[2].rgb * n.y + environment.irradiance[3].rgb * n.z +
               environment.irradiance[4].rgb * (n.x * n.y) +
               environment.irradiance[5].rgb * (n.y * n.z) +
               environment.irradiance[6].rgb * (n.z * n.x) +
               environment.irradiance[7].rgb * (n.x * n.x - n.z * n.z) +
               environment.irradiance[8].rgb * (3.0 * n.y * n.y - 1.0);
    return max(sum, 0.0) * frame.environment_intensity;
}

// GGX's alpha doubles from each level to the next, and is 0 at the first. A rough surface's lobe leans
// toward its normal.
vec3 sky_reflection(vec3 mirrored, vec3 normal, float roughness, vec3 ambient) {
    float alpha = roughness * roughness, width = alpha * exp2(environment.last_level);
    return environment_at(mix(mirrored, normal, alpha), width < 2.0 ? 0.5 * width : log2(width));
}
#else
vec3 sky_gradient(vec3 direction) {
    float low = 1.0 - max(dot(direction, frame.up.xyz), 0.0);
    low *= low;
    return mix(frame.zenith.rgb, frame.horizon.rgb, low * low);
}

vec3 sky_color(vec3 direction, float blur) {
    float glow = max(dot(direction, frame.sun_direction.xyz), 0.0);
    glow *= glow;
    glow *= glow;
    // In proportion to the sky's own brightness: no air, no glow.
    return sky_gradient(direction) + frame.sun_color.rgb * (0.3 * frame.horizon.g * glow * glow);
}

vec3 ambient_light(vec3 normal) {
    return mix(frame.ambient_below.rgb, frame.ambient_above.rgb,
               0.5 + 0.5 * dot(normal, frame.up.xyz));
}

// Smooth surfaces mirror the sky; rough ones see only its average.
vec3 sky_reflection(vec3 mirrored, vec3 normal, float roughness, vec3 ambient) {
    float sharp = (1.0 - roughness) * clamp(1.0 + 4.0 * dot(mirrored, frame.up.xyz), 0.0, 1.0);
    return mix(ambient, sky_gradient(mirrored), sharp);
}
#endif

vec3 add_fog(vec3 color, vec3 direction, float range) {
    float clear = exp(-frame.fog_density * max(range - frame.fog_start, 0.0));
    return mix(sky_color(direction, clear), color, clear);
}

#version 450 core
// The background, where nothing was drawn.
#include "render/frame.glsl"
#include "render/atmosphere.glsl"

in vec3 v_ray;
layout(location = 0) out vec4 result;

float value_noise(vec2 at) {
    vec2 low = floor(at), t = smoothstep(0.0, 1.0, at - low);
    ivec2 cell = ivec2(low);
    return mix(mix(cell_hash(cell), cell_hash(cell + ivec2(1, 0)), t.x),
               mix(cell_hash(cell + ivec2(0, 1)), cell_hash(cell + 1), t.x), t.y);
}

// A flat layer that thins toward the horizon, so that fogged things still match what is behind
// them.
vec3 add_clouds(vec3 color, vec3 direction) {
    float height = max(dot(direction, frame.up.xyz), 0.0);
    vec3 north = cross(frame.up.xyz, frame.east.xyz);
    vec2 at = vec2(dot(direction, frame.east.xyz), dot(direction, north)) * (2.2 / (height + 0.12));

    float density = 0.0, weight = 0.53;
    for (int octave = 0; octave < 4; octave++) {
        density += weight * value_noise(at);
        at = mat2(1.8, 1.3, -1.3, 1.8) * at + 7.0;
        weight *= 0.5;
    }
    float depth = density - mix(0.75, 0.2, frame.clouds);
    vec3 bright = vec3(0.8 * frame.horizon.g) + 0.35 * frame.sun_color.rgb;
    vec3 cloud = mix(bright, 0.9 * frame.horizon.rgb, smoothstep(0.08, 0.45, depth));
    return mix(color, cloud, 0.9 * smoothstep(0.0, 0.2, depth) * smoothstep(0.03, 0.25, height));
}

vec3 sun_disc(vec3 direction) {
    float off_centre = distance(direction, frame.sun_direction.xyz);
    float disc = 1.0 - smoothstep(0.014, 0.018, off_centre);
    float halo = max(1.0 - 6.0 * off_centre, 0.0);
    halo *= halo;
    return frame.sun_color.rgb * (8.0 * disc + 0.6 * halo * halo);
}

void main() {
    vec3 direction = normalize(v_ray);
    vec3 color = sky_color(direction, 0.0);
#ifndef ENVIRONMENT
    color += sun_disc(direction);
#endif
#ifdef CLOUDS
    color = add_clouds(color, direction);
#endif
    result = vec4(min(color, 60000.0), 1.0);
}

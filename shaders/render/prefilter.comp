#version 450 core
// One level of an environment's cube map: the panorama as a surface of one roughness mirrors it when
// seen head-on. GGX is importance-sampled, and each sample reads the mip level of its own width.
// Those come from a cube, since a panorama's mip levels do not blur across its poles.
#include "gpu/dispatch.glsl"

layout(local_size_x = 64) in;
layout(std140, binding = 0) uniform Params {
    uint side, samples;
    float alpha;
    float source_texel; // the solid angle of one; in the panorama, at the horizon
    float gain;         // `source` is dimmed, so that it can hold a sun, and this undoes it
};
layout(binding = 0) uniform sampler2D panorama;
layout(binding = 1) uniform samplerCube source;
layout(std430, binding = 0) writeonly buffer Faces {
    uint texels[]; // GL_RGB9_E5
};

const float PI = 3.14159265;

vec3 direction_of(uint texel) {
    uint face = texel / (side * side);
    vec2 at = (vec2(texel % side, texel / side % side) + 0.5) * (2.0 / float(side)) - 1.0;
    float way = face % 2u == 0u ? 1.0 : -1.0;
    return normalize(face < 2u   ? vec3(way, -at.y, -way * at.x)
                     : face < 4u ? vec3(at.x, way, way * at.y)
                                 : vec3(way * at.x, -at.y, way));
}

vec3 read_panorama(vec3 direction, float solid_angle) {
    vec2 uv = vec2(0.5 + atan(direction.x, 1e-9 - direction.z) / (2.0 * PI),
                   acos(clamp(direction.y, -1.0, 1.0)) / PI);
    // Toward a pole, the angle spans more and more of a row.
    float level = 0.5 * log2(solid_angle / source_texel);
    float stretch = 1.0 / max(length(direction.xz), 1.0 / 32.0);
    float span = stretch * sqrt(solid_angle) / (2.0 * PI), taps = round(stretch);
    vec3 sum = vec3(0.0);
    for (float i = 0.5; i < taps; i++) {
        sum += textureLod(panorama, uv + vec2((i / taps - 0.5) * span, 0.0), level).rgb;
    }
    return sum / taps;
}

vec3 convolve(vec3 normal) {
    vec3 tangent = normalize(cross(abs(normal.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0), normal));
    mat3 frame = mat3(tangent, cross(normal, tangent), normal);
    float square = alpha * alpha;
    vec4 sum = vec4(0.0);
    for (uint i = 0u; i < samples; i++) {
        float share = (float(i) + 0.5) / float(samples), turn = 2.3999632 * float(i);
        float cos_square = (1.0 - share) / (1.0 + (square - 1.0) * share);
        float sine = 2.0 * sqrt(max(cos_square * (1.0 - cos_square), 0.0));
        vec3 light = vec3(sine * cos(turn), sine * sin(turn), 2.0 * cos_square - 1.0);
        float falloff = square / (1.0 + (square - 1.0) * share);
        float density = square / (4.0 * PI * falloff * falloff);
        float solid_angle = 4.0 / (density * float(samples));
        vec3 color = textureLod(source, frame * light, 0.5 * log2(solid_angle / source_texel)).rgb;
        sum += vec4(color, 1.0) * max(light.z, 0.0);
    }
    return sum.rgb / sum.a;
}

uint pack_shared_exponent(vec3 color) {
    color = min(color, 60000.0);
    int exponent;
    frexp(max(max(color.r, color.g), max(color.b, 1.6e-5)), exponent);
    uvec3 digits = min(uvec3(color * exp2(float(9 - exponent)) + 0.5), 511u);
    return digits.r | digits.g << 9 | digits.b << 18 | uint(exponent + 15) << 27;
}

void main() {
    uint texel = thread_index();
    if (texel < 6u * side * side) {
        vec3 direction = direction_of(texel);
        float cosine = max(abs(direction.x), max(abs(direction.y), abs(direction.z)));
        float own_angle = 4.0 * cosine * cosine * cosine / float(side * side);
        vec3 color = samples == 0u ? read_panorama(direction, own_angle) : convolve(direction);
        texels[texel] = pack_shared_exponent(gain * color);
    }
}

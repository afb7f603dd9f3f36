// A sort's sample is a MinHash: each object's sphere and model hash to a bucket and a priority, and
// the highest in each bucket is taken. An object's slot and index have no part in it, so the same
// objects give the same curve, whatever the scene has been through. Needs Clusters and Tags.
#include "scene/slots.glsl"
#include "scene/tags.glsl"

struct Hash {
    uint bucket;
    uint priority; // 0, which is never taken, for a slot with nothing to show
};

uvec2 scrambled(uvec2 bits) {
    bits = (bits ^ bits >> 16) * 0x85EBCA6Bu;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35u;
    return bits ^ bits >> 16;
}

Hash hash_of(uint slot) {
    vec4 sphere = unpacked(SPHERE(slot));
    uint model = unpacked(NAMES(slot)).x;
    uvec2 bits = uvec2(model, ~model) * 0x9E3779B9u;
    for (int i = 0; i < 4; i++) {
        bits = scrambled(bits ^ floatBitsToUint(sphere[i]));
    }
    return Hash(bits.x % WN_CURVE_SAMPLES, sphere.w != 0.0 ? bits.y : 0u);
}

// The host's `sounds` and `data`, as the parameter `sounds` describes them.
#include "queries/host_arrays.glsl"

const float LEAST_ENERGY = 1.175494351e-38; // smaller floats are 0 to some GPUs

uvec4 sound_at(uint index) {
    uint at = params.sounds.first + index * params.sounds.stride;
    return words4_at(sounds, at);
}

uint data_at(uint index, uint word) {
    uint first = params.sounds.data_first;
    return first == WN_NO_WORD ? 0u : data[first + index * params.sounds.data_stride + word];
}

// 0 for a sound that is silent or absent.
float energy_of(uvec4 bits) {
    vec4 sound = uintBitsToFloat(bits), listener = params.sounds.listener;
    vec3 offset = sound.xyz - listener.xyz;
    float energy = min(sound.w / max(dot(offset, offset), listener.w), LARGEST_FLOAT);
    return all_finite(bits) && energy >= LEAST_ENERGY ? energy : 0.0;
}

// Whether a slot's sound is one of `count` from `first` on, and has not been replaced there.
bool still_plays(wn_voice_slot slot, uint first, uint count) {
    uint index = slot.sound - 1u;
    return slot.sound != 0u && index - first < count && data_at(index, 0u) == slot.identity;
}

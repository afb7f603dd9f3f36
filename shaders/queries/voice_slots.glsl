// Gives the chosen sounds their slots, in one workgroup: a sound that is chosen again keeps its
// slot, and the newcomers take the others, the loudest the lowest. It updates `slots` and fills
// `voices`. Define chosen_at(place) first.
#include "queries/sounds.glsl"
#include "sort/group_scan.glsl"
#include "sort/scores.glsl"

const uint PLACE_WORDS = WN_VOICE_SLOTS / 32u;

shared uint newcomers[PLACE_WORDS];        // a bit for each place among the chosen
shared uint newcomers_before[PLACE_WORDS]; // those of the earlier words

// A binary search, as the chosen are ordered by score and then index. WN_NOBODY if it is not there.
uint place_of(uint index, uint chosen_count) {
    uint score = score_at(index);
    uint low = 0u, high = chosen_count;
    while (low < high) {
        uint middle = (low + high) / 2u;
        uint other = chosen_at(middle);
        if (other == index) {
            return middle;
        }
        uint other_score = score_at(other);
        if (other_score > score || (other_score == score && other < index)) {
            low = middle + 1u;
        } else {
            high = middle;
        }
    }
    return WN_NOBODY;
}

// Leaves only the newcomers' bits set. Returns a bit for each of this thread's slots that keeps its
// sound.
uint find_newcomers(uint chosen_count) {
    uint thread = gl_LocalInvocationIndex;
    if (thread < PLACE_WORDS) {
        uint left = max(chosen_count, 32u * thread) - 32u * thread;
        newcomers[thread] = left < 32u ? (1u << left) - 1u : ~0u;
    }
    barrier();
    uint kept = 0u;
    for (uint i = thread; i < params.slot_count; i += gl_WorkGroupSize.x) {
        wn_voice_slot slot = slots[i];
        bool plays = still_plays(slot, 0u, params.scores.count);
        uint place = plays ? place_of(slot.sound - 1u, chosen_count) : WN_NOBODY;
        if (place != WN_NOBODY) {
            atomicAnd(newcomers[place / 32u], ~(1u << (place % 32u)));
            kept |= 1u << (i / gl_WorkGroupSize.x);
        }
    }
    barrier();
    return kept;
}

uint count_newcomers() {
    uint thread = gl_LocalInvocationIndex, total;
    uint before = group_scan(thread < PLACE_WORDS ? uint(bitCount(newcomers[thread])) : 0u, total);
    if (thread < PLACE_WORDS) {
        newcomers_before[thread] = before;
    }
    barrier();
    return total;
}

// The index of the n-th loudest newcomer.
uint newcomer(uint n) {
    uint word = 0u;
    for (uint stride = PLACE_WORDS / 2u; stride > 0u; stride /= 2u) {
        word += newcomers_before[word + stride] <= n ? stride : 0u;
    }
    uint bits = newcomers[word];
    for (uint skipped = newcomers_before[word]; skipped < n; skipped++) {
        bits &= bits - 1u;
    }
    return chosen_at(32u * word + uint(findLSB(bits)));
}

void fill_slot(uint slot, uint index) {
    uvec4 sound = uvec4(0u), words = uvec4(0u);
    float energy = 0.0;
    if (index != WN_NOBODY) {
        sound = sound_at(index);
        words = uvec4(data_at(index, 0u), data_at(index, 1u), data_at(index, 2u),
                      data_at(index, 3u));
        energy = max(energy_of(sound), LEAST_ENERGY);
    }
    slots[slot] = wn_voice_slot(index + 1u, words.x);
    // A wn_voice.
    voices[3u * slot] = uvec4(index != WN_NOBODY ? index : 0u, words.xyz);
    voices[3u * slot + 1u] = uvec4(words.w, sound.xyz);
    voices[3u * slot + 2u] = uvec4(floatBitsToUint(energy), 0u, 0u, 0u);
}

void assign_slots(uint chosen_count) {
    uint kept = find_newcomers(chosen_count);
    uint newcomer_count = count_newcomers();
    uint free_before = 0u;
    for (uint first = 0u; first < params.slot_count; first += gl_WorkGroupSize.x, kept >>= 1u) {
        uint slot = first + gl_LocalInvocationIndex;
        bool is_free = (kept & 1u) == 0u;
        uint total;
        uint turn = free_before + group_scan(uint(is_free), total);
        free_before += total;
        uint index = WN_NOBODY;
        if (!is_free) {
            index = slots[slot].sound - 1u;
        } else if (turn < newcomer_count) {
            index = newcomer(turn);
        }
        if (slot < params.slot_count) {
            fill_slot(slot, index);
        }
    }
}

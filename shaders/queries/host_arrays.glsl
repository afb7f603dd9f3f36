// Reading floats from the host's arrays, which are bound as words since they may start anywhere.

const float LARGEST_FLOAT = 3.402823466e38;

#define words3_at(words, at) uvec3(words[at], words[(at) + 1u], words[(at) + 2u])
#define words4_at(words, at) uvec4(words3_at(words, at), words[(at) + 3u])
// Where the host gave no masks, all their bits are set.
#define mask_at(words, array, index) \
    (array.masks_first == WN_NO_WORD ? ~0u : words[array.masks_first + index * array.masks_stride])

// By their bits, since a driver may assume that no float is NaN or infinite.
bool all_finite(uvec4 bits) {
    return all(lessThan(bits & 0x7FFFFFFFu, uvec4(0x7F800000u)));
}

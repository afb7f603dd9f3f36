// Lets a kernel read the scene's vectors as 64-bit components. A GPU loads a vector at once either
// way, but llvmpipe pays for each component, whatever its width. Pass each such load through
// unpacked().
#ifdef WN_WIDE_LOADS
#define wn_wide_vec4 u64vec2
#define wn_wide_uvec2 uint64_t

vec4 unpacked(u64vec2 bits) {
    return uintBitsToFloat(uvec4(unpackUint2x32(bits.x), unpackUint2x32(bits.y)));
}

uvec2 unpacked(uint64_t bits) {
    return unpackUint2x32(bits);
}
#else
#define wn_wide_vec4 vec4
#define wn_wide_uvec2 uvec2

vec4 unpacked(vec4 vector) {
    return vector;
}
#endif

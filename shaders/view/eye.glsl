// Where vertex shaders find the eye: in the WN_EYE_WORDS of `lists` before the instances.

void write_eye(uint instances, uint double_precision) {
    uvec3 high = floatBitsToUint(camera.eye_high.xyz), low = floatBitsToUint(camera.eye_low.xyz);
    uint at = instances - WN_EYE_WORDS;
    for (uint axis = 0u; axis < 3u; axis++) {
        lists[at + axis] = high[axis];
        lists[at + 4u + axis] = low[axis];
    }
    lists[at + 3u] = double_precision;
}

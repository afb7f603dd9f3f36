// Positions as the camera sees them.

vec3 from_eye(vec3 position) {
    precise vec3 relative = (position - camera.eye_high.xyz) - camera.eye_low.xyz;
    return relative;
}

// From the eye that levels are picked for.
vec3 from_lod_eye(vec3 position) {
    precise vec3 relative = (position - camera.lod_eye_high.xyz) - camera.lod_eye_low.xyz;
    return relative;
}

float largest(vec3 v) {
    return max(abs(v.x), max(abs(v.y), abs(v.z)));
}

// An unsigned number that rises with the distance that wn_order describes.
uint distance_key(vec3 position) {
    vec3 to = from_eye(position);
    float range = camera.forward.w != 0.0 ? dot(to, camera.forward.xyz) : dot(to, to);
    uint bits = range == 0.0 ? 0u : floatBitsToUint(range); // -0 ties with 0
    return bits ^ (range < 0.0 ? 0xFFFFFFFFu : 0x80000000u);
}

// The surface hook of the haze around a lamp: it glows by how near the line of sight passes.

void surface(inout wn_hook_surface s) {
    const float ALPHA = 0.02; // so little that blending all but adds the light
    // 1 at the largest sphere within the octahedron.
    float miss = 1.732 * length(cross(s.custom.xyz, s.to_eye));
    float facing = mix(1.0, smoothstep(-0.1, 0.9, dot(s.normal, s.to_eye)), s.custom.w);
    float edge = max(1.0 - miss, 0.0);
    float glow = facing * edge * edge / (1.0 + 50.0 * miss * miss);
    s.color = vec4(s.color.rgb * (2.5 * glow / ALPHA), edge > 0.0 ? ALPHA : 0.0);
}

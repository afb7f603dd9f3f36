// The picture's second output: which object a pixel shows, and which outline that has.

layout(location = 1) out uvec2 identity;

void write_identity() {
    bvec4 matches = notEqual(frame.outline_layers & v_layers, uvec4(0u));
    uint outline = matches.x ? 1u : matches.y ? 2u : matches.z ? 3u : matches.w ? 4u : 0u;
    identity = uvec2(v_object.x | outline << 24, v_object.y);
}

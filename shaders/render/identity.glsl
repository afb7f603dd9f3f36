// The picture's second output: which object a pixel shows, and which outline that has. Its two words
// are stored as four normalised halves, since a driver need not multisample integers.

layout(location = 1) out vec4 identity;

void write_identity() {
    bvec4 matches = notEqual(frame.outline_layers & v_layers, uvec4(0u));
    uint outline = matches.x ? 1u : matches.y ? 2u : matches.z ? 3u : matches.w ? 4u : 0u;
    identity = vec4(unpackUnorm2x16(v_object.x | outline << 24), unpackUnorm2x16(v_object.y));
}

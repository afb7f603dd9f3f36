// The vertex hook of the haze around a lamp. Its mesh is an octahedron whose normals point away from
// the lamp. The first texture coordinate says which way along Z the lamp shines, or 0 for all round.

void vertex(inout wn_hook_vertex v) {
    v.custom = vec4(mat3(wn_transform()) * v.normal, abs(v.uv.x));
    v.normal = vec3(0.0, 0.0, v.uv.x < 0.0 ? -1.0 : 1.0);
}

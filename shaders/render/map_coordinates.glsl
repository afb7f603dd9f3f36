// The vertex stage's share of a material's maps: where each is read, and along which tangent.

layout(binding = WN_UNIT_MAPS) uniform usamplerBuffer maps;

#ifdef QUADS
const vec4 tangent = vec4(0.0);
const vec2 second_uv = vec2(0.0);
#else
layout(location = 4) in vec4 tangent;
layout(location = 5) in vec2 second_uv;
#endif

struct Map {
    vec2 uv;
    float amount;
    uint source;
};

Map place_map(int which, bool mapped, vec2 first_uv) {
    if (!mapped) {
        return Map(first_uv, 0.0, 0u);
    }
    int first = 2 * (WN_MAPS * int(wn_material()) + which);
    uvec4 rest = texelFetch(maps, first + 1);
    vec2 uv = (rest.w & WN_SOURCE_SECOND_UVS) != 0u ? second_uv * frame.has_extras : first_uv;
    return Map(mat2(uintBitsToFloat(texelFetch(maps, first))) * uv + uintBitsToFloat(rest.xy),
               uintBitsToFloat(rest.z), rest.w);
}

void pass_on_maps(bool mapped, vec2 uv, mat3 to_world, bool mirrored) {
    Map base = place_map(WN_COLOR_MAP, mapped, uv);
    v_color_uv = base.uv;
    v_color_source = base.source;
#ifdef SURFACE_MAPS
    Map emissive = place_map(WN_EMISSIVE_MAP, mapped, uv);
    Map normals = place_map(WN_NORMAL_MAP, mapped, uv);
    Map metallic = place_map(WN_METALLIC_ROUGHNESS_MAP, mapped, uv);
    Map occlusion = place_map(WN_OCCLUSION_MAP, mapped, uv);
    v_emissive_normal_uvs = vec4(emissive.uv, normals.uv);
    v_metallic_occlusion_uvs = vec4(metallic.uv, occlusion.uv);
    v_sources = uvec4(emissive.source, normals.source, metallic.source, occlusion.source);
    v_amounts = vec2(normals.amount, occlusion.amount);

    vec3 along = to_world * tangent.xyz;
    along *= inversesqrt(dot(along, along) + 1e-36);
    v_tangent = vec4(along, mirrored ? -tangent.w : tangent.w) * frame.has_extras;
#endif
}

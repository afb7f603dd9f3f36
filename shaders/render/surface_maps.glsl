// What a material's maps, other than that of its colour, add to a surface.

struct Detail {
    vec3 normal;
    vec2 finish; // factors of metallic and roughness
    float occlusion;
    vec3 emissive;
};

#ifdef SURFACE_MAPS
vec3 unit(vec3 v) {
    v /= max(max(abs(v.x), abs(v.y)), max(abs(v.z), 1e-30));
    return v * inversesqrt(dot(v, v) + 1e-12);
}

// The geometry's own frame, or else the one in which u grows along the tangent, and v, which runs
// down the picture, against the bitangent.
mat3 tangent_frame(vec3 normal, vec2 uv) {
    mat2x3 steps = mat2x3(dFdx(v_position), dFdy(v_position));
    vec2 across = dFdx(uv), up = dFdy(uv);
    float turn = across.x * up.y < across.y * up.x ? -1.0 : 1.0;
    vec3 along_u = steps * vec2(up.y, -across.y) * turn, along_v = steps * vec2(-up.x, across.x) * turn;

    bool given = v_tangent.w != 0.0;
    vec3 tangent = given ? v_tangent.xyz : along_u;
    tangent = unit(tangent - normal * dot(normal, tangent));
    vec3 bitangent = cross(normal, tangent);
    bool flipped = given ? v_tangent.w < 0.0 : dot(bitangent, along_v) > 0.0;
    return mat3(tangent, flipped ? -bitangent : bitangent, normal);
}

vec3 mapped_normal(vec3 normal, uint source, vec2 uv) {
    if (!is_present(source)) {
        return normal;
    }
    // 128 is as near as a byte comes to flat, and must not tilt a mirror.
    vec3 bent = (read_map(source, uv).xyz * 255.0 - 128.0) / 127.0;
    if ((source & WN_SOURCE_LACKS_BLUE) != 0u) {
        bent.z = sqrt(max(1.0 - dot(bent.xy, bent.xy), 0.0));
    }
    return unit(tangent_frame(normal, uv) * vec3(bent.xy * v_amounts.x, max(bent.z, 1e-3)));
}

Detail read_surface_maps(vec3 normal) {
    return Detail(mapped_normal(normal, v_sources.y, v_emissive_normal_uvs.zw),
                  read_map(v_sources.z, v_metallic_occlusion_uvs.xy).bg,
                  mix(1.0, read_map(v_sources.w, v_metallic_occlusion_uvs.zw).r, v_amounts.y),
                  read_map(v_sources.x, v_emissive_normal_uvs.xy).rgb);
}
#else
Detail read_surface_maps(vec3 normal) {
    return Detail(normal, vec2(1.0), 1.0, vec3(1.0));
}
#endif

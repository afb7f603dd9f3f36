/* A host's own arrays as the source of an asset. */
#include "assets/nodes.h"
#include "base/descriptor.h"
#include "render/internal.h"

#include <string.h>

static wn_result copy_part(wn_loader *loader, const wn_geometry_desc *desc, wn_draft_part *part) {
    const void *const arrays[] = {desc->positions, desc->normals,  desc->uvs,    desc->second_uvs,
                                  desc->colors,    desc->tangents, desc->joints, desc->weights};
    uint32_t *used;
    part->index_count = desc->indices ? desc->index_count : desc->vertex_count;
    WN_TRY(WN_NEW(loader->kept, part->indices, part->index_count));
    for (uint32_t i = 0; i < part->index_count; i++) {
        part->indices[i] = desc->indices ? desc->indices[i] : i;
    }
    WN_TRY(wn_renumber(&loader->task->scratch, part->indices, part->index_count, &used,
                       &part->vertex_count));
    for (size_t stream = 0; stream <= WN_WEIGHTS; stream++) {
        const size_t size = wn_stream_width(stream) * sizeof(float);
        /* Normals that are left zero become smooth ones, as wn_geometry_create makes them. */
        WN_TRY(arrays[stream] || stream == WN_NORMALS
                   ? wn_part_add_stream(loader->kept, part, stream)
                   : WN_OK);
        for (uint32_t i = 0; arrays[stream] && i < part->vertex_count; i++) {
            memcpy(wn_attribute(part, stream, i),
                   (const char *)arrays[stream] + used[i] * (desc->stride ? desc->stride : size),
                   size);
        }
    }
    return WN_OK;
}

static wn_result read_part(wn_loader *loader, const void *given, wn_draft_mesh *draft) {
    wn_geometry_desc desc;
    uint32_t material;
    WN_TRY(wn_read_desc("desc", given, &desc, sizeof desc));
    WN_CHECK(desc.positions != NULL, "desc->positions is NULL");
    WN_TRY(wn_count_triangles(loader, (desc.indices ? desc.index_count : desc.vertex_count) / 3.0));
    WN_TRY(wn_geometry_check(&desc));
    WN_TRY(wn_add_material(loader, "", &material));
    loader->materials[material].has_details = true;
    draft->bends |= desc.joints != NULL;
    return copy_part(loader, &desc, wn_add_part(draft, material));
}

wn_result wn_read_geometry(wn_loader *loader, const wn_geometry_desc *parts, size_t count) {
    uint32_t mesh;
    WN_CHECK(parts && count > 0, "there are no parts");
    WN_TRY(wn_add_mesh(loader, "", count, &mesh));
    for (size_t i = 0; i < count; i++) {
        /* They lie as far apart as the host's headers say. */
        const wn_result result =
            read_part(loader, (const char *)parts + i * parts->struct_size, &loader->meshes[mesh]);
        if (result != WN_OK) {
            return WN_FAIL(result, "parts[%zu]: %s", i, wn_last_error());
        }
    }
    /* A part without weights gets zeros, and so stays as it is. */
    const wn_draft_mesh *draft = &loader->meshes[mesh];
    for (size_t i = 0; draft->bends && i < count; i++) {
        if (!draft->parts[i].streams[WN_JOINTS]) {
            WN_TRY(wn_part_add_stream(loader->kept, &draft->parts[i], WN_JOINTS));
            WN_TRY(wn_part_add_stream(loader->kept, &draft->parts[i], WN_WEIGHTS));
        }
    }
    return wn_add_root(loader, mesh, (const double[3]){0});
}

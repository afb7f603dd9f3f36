/* WN_ASSET_ONE_MESH: every instance baked into one mesh, with a part for each material. */
#include "assets/animation/animation.h"
#include "assets/nodes.h"
#include "assets/normals.h"

#include <string.h>

typedef struct merged_part {
    uint32_t vertices, indices;
    uint32_t in_any, in_all; /* streams, a bit for each */
    wn_draft_part *part;
} merged_part;

static uint32_t streams_of(const wn_draft_part *part) {
    uint32_t streams = 0;
    for (size_t i = 0; i <= WN_TANGENTS; i++) {
        streams |= (uint32_t)(part->streams[i] != NULL) << i;
    }
    return streams;
}

static void measure(const wn_loader *loader, merged_part *merged) {
    memset(merged, 0, loader->asset->material_count * sizeof *merged);
    for (uint32_t i = 0; i < loader->asset->instance_count; i++) {
        const wn_draft_mesh *draft = &loader->meshes[loader->instance_meshes[i]];
        for (uint32_t k = 0; k < draft->mesh.part_count; k++) {
            const wn_draft_part *shape = &loader->meshes[draft->shape].parts[k];
            merged_part *to = &merged[draft->parts[k].material];
            to->in_all = (to->indices ? to->in_all : UINT32_MAX) & streams_of(shape);
            to->in_any |= streams_of(shape);
            to->vertices += shape->vertex_count;
            to->indices += shape->index_count;
        }
    }
}

/* Faceted parts get their normals now if they are to join parts that have some. */
static wn_result even_out_normals(wn_loader *loader, merged_part *merged) {
    for (uint32_t i = 0; i < loader->asset->mesh_count; i++) {
        const wn_draft_mesh *draft = &loader->meshes[i];
        for (uint32_t k = 0; k < draft->mesh.part_count; k++) {
            wn_draft_part *shape = &loader->meshes[draft->shape].parts[k];
            if (!shape->streams[WN_NORMALS] &&
                (merged[draft->parts[k].material].in_any >> WN_NORMALS & 1)) {
                WN_TRY(wn_part_make_faceted(loader->kept, &loader->task->scratch, shape));
            }
        }
    }
    measure(loader, merged);
    return WN_OK;
}

static wn_result start_part(wn_loader *loader, const merged_part *merged, bool has_skin) {
    const uint32_t directions = 1u << WN_NORMALS | 1u << WN_TANGENTS;
    const uint32_t streams = (merged->in_any & ~directions) | merged->in_all |
                             (has_skin ? 1u << WN_JOINTS | 1u << WN_WEIGHTS : 0);
    wn_draft_part *part = merged->part;
    part->vertex_count = merged->vertices;
    for (size_t i = 0; i < WN_STREAMS; i++) {
        WN_TRY(streams >> i & 1 ? wn_part_add_stream(loader->kept, part, i) : WN_OK);
    }
    for (size_t i = 0; part->streams[WN_COLORS] && i < (size_t)4 * merged->vertices; i++) {
        part->streams[WN_COLORS][i] = 1;
    }
    part->vertex_count = 0;
    return WN_NEW(loader->kept, part->indices, merged->indices);
}

static void bake(const wn_draft_part *from, const float matrix[16], wn_draft_part *to) {
    const uint32_t first = to->vertex_count;
    for (size_t stream = 0; stream < WN_STREAMS; stream++) {
        if (from->streams[stream] && to->streams[stream]) {
            memcpy(wn_attribute(to, stream, first), from->streams[stream],
                   from->vertex_count * wn_stream_width(stream) * sizeof(float));
        }
    }
    for (uint32_t i = 0; i < from->vertex_count; i++) {
        wn_part_transform_vertex(to, first + i, matrix);
    }
    for (uint32_t i = 0; i < from->index_count; i++) {
        to->indices[to->index_count + i] = first + from->indices[i];
    }
    if (wn_matrix_mirrors(matrix)) {
        wn_flip_triangles(to->indices + to->index_count, from->index_count);
    }
    to->vertex_count += from->vertex_count;
    to->index_count += from->index_count;
}

/* Gives the part's vertices from `first` on their joints in the merged skin. */
static void bind(const wn_binding *binding, wn_draft_part *part, uint32_t first) {
    for (uint32_t i = first; i < part->vertex_count; i++) {
        float *weights = wn_attribute(part, WN_WEIGHTS, i);
        uint16_t joints[4] = {0};
        for (size_t k = 0; k < 4; k++) {
            if (binding->joints) {
                joints[k] = weights[k] > 0 ? binding->joints[wn_joint_at(part, i, k)] : 0;
            } else {
                const bool follows = k == 0 && binding->joint != WN_ASSET_NONE;
                joints[k] = follows ? (uint16_t)binding->joint : 0;
                weights[k] = follows;
            }
        }
        memcpy(wn_attribute(part, WN_JOINTS, i), joints, sizeof joints);
    }
}

/* Leaves the last mesh, as the only one, and one instance of it that belongs to no node. */
static void keep_only_last_mesh(wn_loader *loader) {
    wn_asset *asset = loader->asset;
    for (uint32_t i = 0; i + 1 < asset->mesh_count; i++) {
        for (uint32_t k = 0; k < loader->meshes[i].mesh.part_count; k++) {
            wn_draft_part *part = &loader->meshes[i].parts[k];
            wn_zone_free(loader->kept, part->indices);
            for (size_t stream = 0; stream < WN_STREAMS; stream++) {
                wn_zone_free(loader->kept, part->streams[stream]);
            }
        }
    }
    for (uint32_t i = 0; i < asset->node_count; i++) {
        wn_asset_node *node = &loader->nodes[i];
        node->mesh = node->skin = WN_ASSET_NONE;
        node->first_instance = node->instance_count = 0;
    }
    loader->meshes[0] = loader->meshes[asset->mesh_count - 1];
    loader->meshes[0].shape = loader->instance_meshes[0] = 0;
    loader->instance_nodes[0] = WN_ASSET_NONE;
    asset->mesh_count = asset->instance_count = 1;
    for (int i = 0; i < 16; i++) {
        loader->instance_transforms[0][i] = i % 5 == 0;
    }
    WN_TRIM(loader->kept, loader->instance_meshes, 1);
    WN_TRIM(loader->kept, loader->instance_nodes, 1);
    WN_TRIM(loader->kept, loader->instance_transforms, 1);
}

wn_result wn_merge_instances(wn_loader *loader) {
    wn_asset *asset = loader->asset;
    merged_part *merged;
    wn_binding *bindings = NULL;
    uint32_t mesh, skin = WN_ASSET_NONE, part_count = 0;
    loader->triangles = 0;
    WN_TRY(wn_count_triangles(loader, (double)asset->triangles));
    WN_TRY(loader->whole->animated ? wn_merge_skins(loader, &skin, &bindings) : WN_OK);
    WN_TRY(WN_NEW(&loader->task->scratch, merged, asset->material_count));
    measure(loader, merged);
    WN_TRY(even_out_normals(loader, merged));
    for (uint32_t i = 0; i < asset->material_count; i++) {
        part_count += merged[i].indices > 0;
    }
    WN_TRY(wn_add_mesh(loader, loader->meshes[0].mesh.name, part_count, &mesh));
    loader->meshes[mesh].mesh.skin = skin;
    loader->meshes[mesh].bends = skin != WN_ASSET_NONE;
    for (uint32_t i = 0; i < asset->material_count; i++) {
        if (merged[i].indices > 0) {
            merged[i].part = wn_add_part(&loader->meshes[mesh], i);
            WN_TRY(start_part(loader, &merged[i], bindings != NULL));
        }
    }
    for (uint32_t i = 0; i < asset->instance_count; i++) {
        const wn_draft_mesh *draft = &loader->meshes[loader->instance_meshes[i]];
        for (uint32_t k = 0; k < draft->mesh.part_count; k++) {
            wn_draft_part *part = merged[draft->parts[k].material].part;
            const uint32_t first = part->vertex_count;
            bake(&loader->meshes[draft->shape].parts[k],
                 bindings ? bindings[i].matrix : loader->instance_transforms[i], part);
            if (bindings) {
                bind(&bindings[i], part, first);
            }
        }
    }
    keep_only_last_mesh(loader);
    WN_TRY(wn_check_meshes(loader));
    return wn_bound_instances(loader);
}

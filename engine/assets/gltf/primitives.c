/* One primitive becomes one part: as triangles, with only the vertices that it uses, and posed. */
#include "assets/gltf/gltf.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    TRIANGLES = 4,
    STRIP,
    FAN,
    MAX_DRACO_ATTRIBUTES = 32,
    MAX_JOINT_SETS = 4,
    MAX_ACTIVE_TARGETS = 256,
    NAME_SIZE = 32
};

typedef struct reading {
    wn_gltf *gltf;
    const wn_json *json;
    wn_json attributes;
    wn_zone scratch;
    wn_draft_part *part;
    uint32_t vertex_count; /* in the file */
    uint32_t *used;        /* the file's index of each of the part's vertices */
    /* What Draco decoded, in place of the accessors. */
    const char *decoded_names[MAX_DRACO_ATTRIBUTES];
    wn_accessor decoded[MAX_DRACO_ATTRIBUTES], decoded_indices;
    size_t decoded_count;
} reading;

static uint32_t triangles_from(uint32_t mode, uint32_t corners) {
    return mode == TRIANGLES                               ? corners / 3
           : (mode == STRIP || mode == FAN) && corners > 2 ? corners - 2
                                                           : 0;
}

double wn_gltf_count_triangles(const wn_gltf *gltf, const wn_json *primitive) {
    const wn_json attributes = wn_json_object(primitive, "attributes");
    const bool indexed =
        wn_json_index(primitive, "indices", gltf->accessors.count) != WN_ASSET_NONE;
    const uint32_t vertices = wn_gltf_accessor_count(gltf, &attributes, "POSITION");
    const uint32_t corners =
        indexed ? wn_gltf_accessor_count(gltf, primitive, "indices") : vertices;
    return vertices ? triangles_from(wn_json_index(primitive, "mode", FAN + 1) == WN_ASSET_NONE
                                         ? TRIANGLES
                                         : wn_json_count(primitive, "mode", 0),
                                     corners)
                    : 0;
}

static wn_result decode_draco(reading *from) {
    wn_json extensions;
    const wn_json packed = wn_json_extension(from->json, "KHR_draco_mesh_compression", &extensions);
    if (!packed.value) {
        return from->gltf->status;
    }
#ifdef WN_HAS_DRACO
    const wn_json names = wn_json_object(&packed, "attributes");
    uint32_t ids[MAX_DRACO_ATTRIBUTES];
    wn_bytes bytes;
    WN_JSON_CHECK(&names, wn_json_length(&names) <= MAX_DRACO_ATTRIBUTES, "has more than %d",
                  MAX_DRACO_ATTRIBUTES);
    JSON_EACH (item, &names) {
        from->decoded_names[from->decoded_count] = item.key;
        ids[from->decoded_count++] = wn_json_count(&item, NULL, 0);
    }
    WN_TRY(wn_gltf_view(from->gltf, &packed, &bytes));
    const wn_result result = wn_draco_decode(&from->scratch, bytes, ids, from->decoded_count,
                                             from->decoded, &from->decoded_indices);
    return result == WN_OK
               ? WN_OK
               : wn_json_fail(&packed, result, "cannot be decoded: %s", wn_last_error());
#else
    /* The file may have the same data uncompressed. */
    const wn_json positions =
        wn_json_at(&from->gltf->accessors,
                   wn_json_index(&from->attributes, "POSITION", from->gltf->accessors.count));
    return wn_json_count(&positions, "bufferView", WN_ASSET_NONE) != WN_ASSET_NONE
               ? from->gltf->status
               : wn_json_fail(&packed, WN_ERROR_UNSUPPORTED, "needs Draco, which this build lacks");
#endif
}

/* One of the primitive's attributes, or of a morph target's. */
static wn_result find_attribute(reading *from, const wn_json *owner, const char *name,
                                uint32_t least, uint32_t most, wn_accessor *accessor) {
    wn_gltf *gltf = from->gltf;
    size_t i = owner == &from->attributes ? 0 : from->decoded_count;
    while (i < from->decoded_count && strcmp(from->decoded_names[i], name) != 0) {
        i++;
    }
    if (i < from->decoded_count) {
        const wn_json declared =
            wn_json_at(&gltf->accessors, wn_json_index(owner, name, gltf->accessors.count));
        *accessor = from->decoded[i];
        accessor->normalized = wn_json_bool(&declared, "normalized");
        WN_JSON_CHECK(owner, accessor->components >= least && accessor->components <= most,
                      "has a compressed %s of %u components", name, accessor->components);
    } else {
        WN_TRY(wn_gltf_accessor(gltf, owner, name, least, most, accessor));
    }
    WN_JSON_CHECK(owner, !accessor->bytes || accessor->count >= from->vertex_count,
                  "has %u items of %s for %u vertices", accessor->count, name, from->vertex_count);
    return WN_OK;
}

static wn_result read_indices(reading *from) {
    wn_loader *loader = from->gltf->loader;
    wn_draft_part *part = from->part;
    wn_accessor given = from->decoded_indices;
    const uint32_t mode = given.bytes ? TRIANGLES : wn_json_count(from->json, "mode", TRIANGLES);
    WN_TRY(given.bytes ? WN_OK : wn_gltf_accessor(from->gltf, from->json, "indices", 1, 1, &given));
    const uint32_t corners = given.bytes ? given.count : from->vertex_count;
    const uint32_t triangles = triangles_from(mode, corners);
    WN_JSON_CHECK(from->json, triangles > 0, "has none of the triangles that it declares");
    WN_TRY(wn_count_triangles(loader, triangles - wn_gltf_count_triangles(from->gltf, from->json)));
    if (mode == TRIANGLES && corners % 3 != 0) {
        WN_TRY(wn_warn(
            loader, "meshes[%u] has a list of triangles whose last is not whole, and is left out",
            from->json->parent->parent->index));
    }
    part->index_count = 3 * triangles;
    WN_TRY(WN_NEW(loader->kept, part->indices, part->index_count));
    for (uint32_t i = 0; i < part->index_count; i++) {
        const uint32_t triangle = i / 3, corner = i % 3;
        const uint32_t place = mode == TRIANGLES ? i
                               : mode == STRIP
                                   ? triangle + (triangle % 2 && corner ? 3 - corner : corner)
                               : corner == 2 ? 0
                                             : triangle + 1 + corner;
        const uint32_t index = part->indices[i] =
            given.bytes ? wn_accessor_integer(&given, place, 0) : place;
        if (index >= from->vertex_count) {
            return wn_json_fail(from->json, WN_ERROR_FORMAT,
                                "has an index out of range: %u at place %u, for %u vertices", index,
                                place, from->vertex_count);
        }
    }
    return wn_renumber(&from->scratch, part->indices, part->index_count, &from->used,
                       &part->vertex_count);
}

/* ---- Attributes, at the morph targets' default weights -------------------------------------- */

static wn_result add_targets(reading *from, const wn_json *weights, const char *name,
                             size_t stream) {
    const wn_json targets = wn_json_array(from->json, "targets");
    const uint32_t width = (uint32_t)wn_stream_width(stream);
    wn_json weight = wn_json_first(weights);
    uint32_t active = 0;
    for (wn_json target = wn_json_first(&targets); target.value && weight.value;
         target = wn_json_next(&target), weight = wn_json_next(&weight)) {
        const float amount = (float)wn_json_number(&weight, NULL, 0);
        wn_accessor change = {0};
        if (amount != 0 && ++active > MAX_ACTIVE_TARGETS) {
            return wn_json_fail(&targets, WN_ERROR_LIMIT,
                                "has more than the limit of %d with a weight", MAX_ACTIVE_TARGETS);
        }
        WN_TRY(amount != 0
                   ? find_attribute(from, &target, name, width == 4 ? 3 : width, width, &change)
                   : WN_OK);
        for (uint32_t i = 0; change.bytes && i < from->part->vertex_count; i++) {
            float values[4];
            wn_accessor_floats(&change, from->used[i], values);
            for (size_t k = 0; k < change.components; k++) {
                wn_attribute(from->part, stream, i)[k] += amount * values[k];
            }
        }
    }
    return from->gltf->status;
}

static wn_result read_stream(reading *from, const wn_gltf_pose *pose, const char *name,
                             size_t stream) {
    const uint32_t width = (uint32_t)wn_stream_width(stream);
    wn_accessor accessor;
    WN_TRY(find_attribute(from, &from->attributes, name, 1, 4, &accessor));
    if (!accessor.bytes) {
        return WN_OK;
    }
    if (accessor.components != width && (stream != WN_COLORS || accessor.components != 3)) {
        return wn_warn(from->gltf->loader,
                       "meshes[%u] has a %s of %u components, which is left out",
                       from->json->parent->parent->index, name, accessor.components);
    }
    WN_TRY(wn_part_add_stream(from->gltf->loader->kept, from->part, stream));
    for (uint32_t i = 0; i < from->part->vertex_count; i++) {
        float *values = wn_attribute(from->part, stream, i);
        values[width - 1] = 1; /* the alpha of a colour that has none */
        wn_accessor_floats(&accessor, from->used[i], values);
    }
    return add_targets(from, &pose->weights, name, stream);
}

static wn_result read_streams(reading *from, const wn_gltf_material *material,
                              const wn_gltf_pose *pose) {
    wn_loader *loader = from->gltf->loader;
    WN_TRY(read_stream(from, pose, "POSITION", WN_POSITIONS));
    WN_TRY(read_stream(from, pose, "NORMAL", WN_NORMALS));
    WN_TRY(from->part->streams[WN_NORMALS] ? read_stream(from, pose, "TANGENT", WN_TANGENTS)
                                           : WN_OK);
    for (size_t i = 0; i < 2; i++) {
        char name[NAME_SIZE];
        (void)snprintf(name, sizeof name, "TEXCOORD_%u", material->uv_sets[i]);
        WN_TRY(read_stream(from, pose, name, WN_UVS + i));
        if (material->uses[i] && !from->part->streams[WN_UVS + i]) {
            WN_TRY(wn_warn(loader, "meshes[%u] lacks the %s that the material '%s' needs",
                           from->json->parent->parent->index, name,
                           loader->materials[material->index].material.name));
        }
    }
    return read_stream(from, pose, "COLOR_0", WN_COLORS);
}

/* ---- Skins ---------------------------------------------------------------------------------- */

typedef struct influences {
    wn_accessor joints[MAX_JOINT_SETS], weights[MAX_JOINT_SETS];
    size_t sets;
} influences;

static wn_result find_influences(reading *from, influences *found) {
    for (found->sets = 0; found->sets < MAX_JOINT_SETS; found->sets++) {
        char names[2][NAME_SIZE];
        (void)snprintf(names[0], NAME_SIZE, "JOINTS_%zu", found->sets);
        (void)snprintf(names[1], NAME_SIZE, "WEIGHTS_%zu", found->sets);
        WN_TRY(
            find_attribute(from, &from->attributes, names[0], 4, 4, &found->joints[found->sets]));
        WN_TRY(
            find_attribute(from, &from->attributes, names[1], 4, 4, &found->weights[found->sets]));
        if (!found->joints[found->sets].bytes || !found->weights[found->sets].bytes) {
            break;
        }
    }
    return WN_OK;
}

/* Mixes a vertex's matrix from all its joints, and keeps the four that weigh the most. One that has
 * no weights follows the first joint. */
static wn_result mix_joints(reading *from, const influences *all, const wn_skin_pose *pose,
                            uint32_t vertex, float matrix[16]) {
    float *strongest = wn_attribute(from->part, WN_WEIGHTS, vertex), total = 0, weights[4] = {0};
    uint16_t joints[4] = {0};
    memset(matrix, 0, sizeof(float[16]));
    for (size_t i = 0; i < 4 * all->sets; i++) {
        if (i % 4 == 0) {
            wn_accessor_floats(&all->weights[i / 4], from->used[vertex], weights);
        }
        const float weight = weights[i % 4];
        const uint32_t joint = wn_accessor_integer(&all->joints[i / 4], from->used[vertex], i % 4);
        if (!(weight > 0 && weight < 1e9f)) {
            continue;
        }
        WN_JSON_CHECK(&from->attributes, joint < pose->joint_count,
                      "has the joint %u, and its skin has %zu", joint, pose->joint_count);
        size_t weakest = 0;
        for (size_t k = 0; k < 16; k++) {
            matrix[k] += weight * pose->joint_matrices[joint][k];
            weakest = k < 4 && strongest[k] < strongest[weakest] ? k : weakest;
        }
        total += weight;
        joints[weakest] = weight > strongest[weakest] ? (uint16_t)joint : joints[weakest];
        strongest[weakest] = fmaxf(weight, strongest[weakest]);
    }
    const float kept = strongest[0] + strongest[1] + strongest[2] + strongest[3];
    for (size_t k = 0; k < 16; k++) {
        matrix[k] = total > 0 ? matrix[k] / total : pose->joint_matrices[0][k];
    }
    for (size_t k = 0; k < 4; k++) {
        strongest[k] = total > 0 ? strongest[k] / kept : (float)(k == 0);
    }
    memcpy(wn_attribute(from->part, WN_JOINTS, vertex), joints, sizeof joints);
    return WN_OK;
}

static wn_result apply_skin(reading *from, const wn_skin_pose *pose) {
    wn_loader *loader = from->gltf->loader;
    wn_draft_part *part = from->part;
    const bool stays_bound = loader->whole->animated; /* until its levels are made */
    influences all;
    WN_TRY(find_influences(from, &all));
    if (all.sets > 1) {
        WN_TRY(wn_warn(loader, "meshes[%u] has more than four joints a vertex: %s",
                       from->json->parent->parent->index,
                       stays_bound ? "the strongest four are kept"
                                   : "the rest pose has all, and its arrays the strongest four"));
    }
    const size_t last = stays_bound                 ? WN_WEIGHTS
                        : part->streams[WN_NORMALS] ? WN_BIND_NORMALS
                                                    : WN_BIND_POSITIONS;
    for (size_t stream = WN_JOINTS; stream <= last; stream++) {
        WN_TRY(wn_part_add_stream(loader->kept, part, stream));
    }
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        float matrix[16];
        WN_TRY(mix_joints(from, &all, pose, i, matrix));
        if (stays_bound) {
            continue;
        }
        memcpy(wn_attribute(part, WN_BIND_POSITIONS, i), wn_attribute(part, WN_POSITIONS, i),
               sizeof(float[3]));
        if (part->streams[WN_NORMALS]) {
            memcpy(wn_attribute(part, WN_BIND_NORMALS, i), wn_attribute(part, WN_NORMALS, i),
                   sizeof(float[3]));
        }
        wn_part_transform_vertex(part, i, matrix);
    }
    return WN_OK;
}

typedef struct request {
    reading from;
    const wn_gltf_material *material;
    const wn_gltf_pose *pose;
} request;

static wn_result read_all(wn_task *task, void *user, size_t index) {
    (void)task, (void)index;
    request *asked = user;
    reading *from = &asked->from;
    wn_accessor positions;
    WN_TRY(decode_draco(from));
    WN_TRY(find_attribute(from, &from->attributes, "POSITION", 3, 3, &positions));
    from->vertex_count = positions.count;
    WN_TRY(read_indices(from));
    WN_TRY(read_streams(from, asked->material, asked->pose));
    return asked->pose->skin ? apply_skin(from, asked->pose->skin) : WN_OK;
}

wn_result wn_gltf_read_primitive(wn_gltf *gltf, const wn_json *primitive,
                                 const wn_gltf_material *material, const wn_gltf_pose *pose,
                                 wn_draft_part *part) {
    request asked = {{gltf,
                      primitive,
                      wn_json_object(primitive, "attributes"),
                      {.heap = gltf->scratch->heap},
                      .part = part},
                     material,
                     pose};
    const wn_result result = wn_run_guarded(read_all, gltf->loader->task, &asked, 0);
    wn_zone_clear(&asked.from.scratch);
    return result;
}

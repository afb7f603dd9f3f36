/* The meshes that the scene shows, each read once for every pose that it has, and their instances.
 * All is counted against the limits before any vertex is read. */
#include "assets/animation/tracks.h"
#include "assets/gltf/gltf.h"
#include "assets/nodes.h"

#include <string.h>

/* A mesh in one pose. */
typedef struct variant {
    uint32_t node;        /* the first that shows it */
    uint32_t first_alike; /* the first variant with the same arrays */
    uint32_t mesh;        /* the loader's, or WN_ASSET_NONE if it has no triangles */
    double triangles;
} variant;

typedef struct planning {
    wn_gltf *gltf;
    variant *variants;
    uint32_t variant_count;
    wn_index_map by_pose, by_arrays;
    double instances;
} planning;

static uint64_t hash_json(uint64_t key, const cJSON *value) {
    key = wn_hash_bytes(key, &value->type, sizeof value->type);
    key = wn_hash_bytes(key, &value->valuedouble, sizeof value->valuedouble);
    for (const cJSON *child = value->child; child; child = child->next) {
        const char *name = child->string ? child->string : "";
        if (strcmp(name, "material") != 0 && strcmp(name, "extras") != 0) {
            key = hash_json(wn_hash_bytes(key, name, strlen(name) + 1), child);
        }
    }
    return wn_hash_bytes(key, "", 1);
}

/* The node's, or else the mesh's. Both must outlive the result. */
static wn_json weights_of(const wn_json *node, const wn_json *mesh) {
    const wn_json own = wn_json_array(node, "weights");
    return own.value ? own : wn_json_array(mesh, "weights");
}

/* A part's arrays depend on its material by its coordinates, its tangents, its order and its holes.
 */
static uint64_t hash_material(uint64_t key, const wn_loader *loader,
                              const wn_gltf_material *state) {
    const wn_asset_material *material = &loader->materials[state->index].material;
    const uint64_t alpha = material->flags & (WN_MATERIAL_BLENDED | WN_MATERIAL_ALPHA_TEST);
    key = wn_hash_bytes(key, state->uv_sets, sizeof state->uv_sets);
    key = wn_hash_bytes(key, &alpha, sizeof alpha);
    return wn_hash_bytes(key, &material->normal_map, sizeof material->normal_map);
}

static wn_result material_of(wn_gltf *gltf, const wn_json *primitive,
                             const wn_gltf_material **material) {
    return wn_gltf_material_at(gltf, wn_json_index(primitive, "material", gltf->materials.count),
                               material);
}

static wn_result plan_variant(planning *plan, uint32_t node_index, uint64_t pose_key) {
    wn_gltf *gltf = plan->gltf;
    const wn_json mesh = wn_json_at(&gltf->meshes, gltf->nodes[node_index].mesh);
    const wn_json primitives = wn_json_array(&mesh, "primitives"),
                  weights = wn_json_array(&mesh, "weights");
    variant made = {node_index, plan->variant_count, WN_ASSET_NONE, 0};
    uint64_t key = weights.value ? hash_json(pose_key, weights.value) : pose_key;
    JSON_EACH (primitive, &primitives) {
        const double triangles = wn_gltf_count_triangles(gltf, &primitive);
        const wn_gltf_material *material;
        WN_TRY(gltf->status);
        if (triangles == 0) {
            WN_TRY(wn_warn(
                gltf->loader,
                "meshes[%u] ('%s') has points, lines or an empty primitive, which are left out",
                mesh.index, wn_json_name(&mesh)));
            continue;
        }
        WN_TRY(material_of(gltf, &primitive, &material));
        key = hash_material(hash_json(key, primitive.value), gltf->loader, material);
        made.triangles += triangles;
    }
    WN_TRY(wn_index_map_add(gltf->scratch, &plan->by_arrays, key, &made.first_alike));
    WN_TRY(made.first_alike == plan->variant_count
               ? wn_count_triangles(gltf->loader, made.triangles)
               : WN_OK);
    WN_TRY(WN_GROW(gltf->scratch, plan->variants, plan->variant_count + 1));
    plan->variants[plan->variant_count++] = made;
    return gltf->status;
}

/* `parents` holds what the result points at. */
static wn_json instancing_of(const wn_json *node, wn_json parents[2]) {
    parents[1] = wn_json_extension(node, "EXT_mesh_gpu_instancing", &parents[0]);
    return wn_json_object(&parents[1], "attributes");
}

static uint32_t count_instances(const wn_gltf *gltf, const wn_json *attributes) {
    const wn_json first = wn_json_first(attributes);
    return first.value ? wn_gltf_accessor_count(gltf, &first, NULL) : 1;
}

/* Leaves the variant's number in the loader's node, as its mesh. */
static wn_result plan_node(planning *plan, uint32_t index) {
    wn_gltf *gltf = plan->gltf;
    const wn_gltf_node *node = &gltf->nodes[index];
    const wn_json json = wn_gltf_node_json(gltf, index), weights = wn_json_array(&json, "weights");
    wn_json parents[2];
    const wn_json attributes = instancing_of(&json, parents);
    const wn_skin_pose *skin;
    WN_TRY(wn_gltf_skin_at(gltf, node->skin, &skin));
    uint64_t pose_key = skin ? skin->key : 0;
    pose_key = weights.value ? hash_json(pose_key, weights.value) : pose_key;
    uint32_t *found = &gltf->loader->nodes[index].mesh;
    *found = plan->variant_count;
    /* Skins that stand alike still move apart, so each has a mesh, and they share its arrays. */
    const uint32_t shown[2] = {node->mesh, gltf->loader->whole->animated ? node->skin : 0};
    WN_TRY(wn_index_map_add(gltf->scratch, &plan->by_pose,
                            wn_hash_bytes(pose_key, shown, sizeof shown), found));
    plan->instances += count_instances(gltf, &attributes);
    return *found == plan->variant_count ? plan_variant(plan, index, pose_key) : gltf->status;
}

static wn_result read_variant(planning *plan, uint32_t index, double all_triangles) {
    wn_gltf *gltf = plan->gltf;
    wn_loader *loader = gltf->loader;
    variant *own = &plan->variants[index];
    const wn_gltf_node *node = &gltf->nodes[own->node];
    const wn_json node_json = wn_gltf_node_json(gltf, own->node),
                  mesh = wn_json_at(&gltf->meshes, node->mesh);
    const wn_json primitives = wn_json_array(&mesh, "primitives");
    const bool has_arrays = own->first_alike == index;
    wn_gltf_pose pose = {.weights = weights_of(&node_json, &mesh)};
    WN_TRY(wn_gltf_skin_at(gltf, node->skin, &pose.skin));
    const char *name = wn_json_name(&mesh);
    WN_TRY(wn_add_mesh(loader, name[0] ? name : loader->nodes[own->node].name,
                       wn_json_length(&primitives), &own->mesh));
    wn_draft_mesh *draft = &loader->meshes[own->mesh];
    draft->shape = plan->variants[own->first_alike].mesh;
    draft->bends = pose.skin && loader->whole->animated;
    draft->mesh.skin = draft->bends ? pose.skin->skin : WN_ASSET_NONE;
    JSON_EACH (primitive, &primitives) {
        const double triangles = wn_gltf_count_triangles(gltf, &primitive);
        const wn_gltf_material *material;
        if (triangles == 0) {
            continue;
        }
        if (wn_json_array(&primitive, "targets").value) {
            WN_TRY(wn_warn(loader,
                           "morph targets are applied at their default weights, and not kept"));
        }
        WN_TRY(material_of(gltf, &primitive, &material));
        wn_draft_part *part = wn_add_part(draft, material->index);
        WN_TRY(has_arrays ? wn_gltf_read_primitive(gltf, &primitive, material, &pose, part)
                          : WN_OK);
        WN_TRY(wn_task_advance(loader->task, has_arrays ? 0.5 * triangles / all_triangles : 0));
    }
    return gltf->status;
}

/* Leaves `*locals` NULL unless the node can move. */
static wn_result reserve_locals(wn_gltf *gltf, uint32_t node, uint32_t count,
                                float (**locals)[16]) {
    wn_loader *loader = gltf->loader;
    wn_whole_asset *whole = loader->whole;
    uint32_t mover = whole->animated ? node : WN_ASSET_NONE;
    while (mover != WN_ASSET_NONE && !gltf->nodes[mover].is_joint && !wn_has_tracks(whole, mover)) {
        mover = loader->nodes[mover].parent;
    }
    if (mover == WN_ASSET_NONE) {
        return WN_OK;
    }
    WN_TRY(whole->instance_locals
               ? WN_OK
               : WN_NEW(loader->kept, whole->instance_locals, loader->asset->node_count));
    WN_TRY(WN_NEW(loader->kept, *locals, count));
    whole->instance_locals[node] = *locals;
    return WN_OK;
}

static wn_result add_gpu_instances(wn_gltf *gltf, uint32_t node, const wn_json *attributes,
                                   const double world[16]) {
    static const char *const names[3] = {"TRANSLATION", "ROTATION", "SCALE"};
    const uint32_t count = count_instances(gltf, attributes);
    wn_accessor accessors[3];
    uint32_t known = 0;
    for (uint32_t i = 0; i < 3; i++) {
        WN_TRY(wn_gltf_accessor(gltf, attributes, names[i], 3 + i % 2, 3 + i % 2, &accessors[i]));
        WN_JSON_CHECK(attributes, !accessors[i].bytes || accessors[i].count == count,
                      "have different counts");
        known += accessors[i].bytes != NULL;
    }
    WN_TRY(known < wn_json_length(attributes)
               ? wn_warn(gltf->loader,
                         "instances have attributes beside their transforms, which are left out")
               : WN_OK);
    float(*locals)[16] = NULL;
    WN_TRY(reserve_locals(gltf, node, count, &locals));
    for (uint32_t i = 0; i < count; i++) {
        double parts[3][4] = {{0}, {0, 0, 0, 1}, {1, 1, 1}}, local[16], product[16];
        for (int k = 0; k < 3; k++) {
            float values[4] = {0};
            if (accessors[k].bytes) {
                wn_accessor_floats(&accessors[k], i, values);
                memcpy(parts[k], (const double[4]){values[0], values[1], values[2], values[3]},
                       sizeof parts[k]);
            }
        }
        wn_matrix_from_parts(parts[0], parts[1], parts[2], local);
        if (locals) {
            wn_matrix_narrow(local, locals[i]);
        }
        wn_matrix_multiply(world, local, product);
        wn_add_instance(gltf->loader, node, product);
    }
    return WN_OK;
}

/* A skin's joints place its mesh, and the node's own transform counts for nothing. */
static wn_result add_instances(planning *plan, uint32_t index) {
    wn_gltf *gltf = plan->gltf;
    wn_loader *loader = gltf->loader;
    wn_asset_node *node = &loader->nodes[index];
    node->mesh = plan->variants[node->mesh].mesh;
    if (node->mesh == WN_ASSET_NONE) {
        return WN_OK;
    }
    const wn_skin_pose *pose;
    double world[16];
    WN_TRY(wn_gltf_skin_at(gltf, gltf->nodes[index].skin, &pose));
    if (pose) {
        node->skin = pose->skin;
        memcpy(world, pose->placement, sizeof world);
    } else {
        wn_node_world(loader, index, world);
    }
    wn_json parents[2];
    const wn_json json = wn_gltf_node_json(gltf, index), attributes = instancing_of(&json, parents);
    if (wn_json_length(&attributes) > 0) {
        return add_gpu_instances(gltf, index, &attributes, world);
    }
    wn_add_instance(loader, index, world);
    return WN_OK;
}

static wn_result warn_of_unused_meshes(const planning *plan) {
    const wn_gltf *gltf = plan->gltf;
    bool *used;
    uint32_t unused = gltf->meshes.count;
    WN_TRY(WN_NEW(gltf->scratch, used, gltf->meshes.count));
    for (uint32_t i = 0; i < plan->variant_count; i++) {
        bool *own = &used[gltf->nodes[plan->variants[i].node].mesh];
        unused -= !*own;
        *own = true;
    }
    return unused
               ? wn_warn(gltf->loader, "%u of the %u meshes are not in the scene, and are left out",
                         unused, gltf->meshes.count)
               : WN_OK;
}

wn_result wn_gltf_read_meshes(wn_gltf *gltf) {
    wn_loader *loader = gltf->loader;
    planning plan = {.gltf = gltf};
    for (uint32_t i = 0; i < gltf->node_count; i++) {
        WN_TRY(gltf->nodes[i].in_scene && gltf->nodes[i].mesh != WN_ASSET_NONE ? plan_node(&plan, i)
                                                                               : WN_OK);
    }
    WN_TRY(wn_reserve_instances(loader, plan.instances));
    const double triangles = loader->triangles;
    for (uint32_t i = 0; i < plan.variant_count; i++) {
        WN_TRY(plan.variants[i].triangles > 0 ? read_variant(&plan, i, triangles) : WN_OK);
    }
    for (uint32_t i = 0; i < gltf->node_count; i++) {
        WN_TRY(loader->nodes[i].mesh != WN_ASSET_NONE ? add_instances(&plan, i) : WN_OK);
    }
    return warn_of_unused_meshes(&plan);
}

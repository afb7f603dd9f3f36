/* Nodes, the scene that is shown, and its cameras and lights. */
#include "assets/nodes.h"
#include "assets/gltf/gltf.h"

#include <float.h>
#include <math.h>
#include <string.h>

wn_json wn_gltf_node_json(const wn_gltf *gltf, uint32_t index) {
    return (wn_json){gltf->nodes[index].whole, &gltf->node_list, NULL, index,
                     gltf->node_list.status};
}

static wn_result add_node(wn_gltf *gltf, const char *name, const double local[16],
                          wn_gltf_node node) {
    uint32_t index;
    WN_TRY(WN_GROW(gltf->scratch, gltf->nodes, gltf->node_count + 1));
    WN_TRY(wn_add_node(gltf->loader, name, local, &index));
    gltf->nodes[gltf->node_count++] = node;
    return WN_OK;
}

/* The lists that it points into may come later in the file, so its indices are checked then. */
static wn_result read_node(wn_gltf *gltf, const wn_json *json) {
    double parts[3][4] = {{0}, {0, 0, 0, 1}, {1, 1, 1}}, local[16];
    const bool has_matrix = wn_json_numbers(json, "matrix", 16, local);
    if (!has_matrix) {
        (void)wn_json_numbers(json, "translation", 3, parts[0]);
        (void)wn_json_numbers(json, "rotation", 4, parts[1]);
        (void)wn_json_numbers(json, "scale", 3, parts[2]);
        wn_matrix_from_parts(parts[0], parts[1], parts[2], local);
    }
    wn_json extensions;
    const wn_json light = wn_json_extension(json, "KHR_lights_punctual", &extensions);
    const wn_json children = wn_json_array(json, "children");
    const bool keeps = wn_json_array(json, "weights").value ||
                       wn_json_object(&extensions, "EXT_mesh_gpu_instancing").value;
    JSON_EACH (child, &children) {
        WN_TRY(WN_GROW(gltf->scratch, gltf->families, gltf->family_count + 1));
        gltf->families[gltf->family_count][0] = json->index;
        gltf->families[gltf->family_count++][1] = wn_json_count(&child, NULL, 0);
    }
    const wn_gltf_node node = {
        wn_json_count(json, "mesh", WN_ASSET_NONE), wn_json_count(json, "skin", WN_ASSET_NONE),
        wn_json_count(json, "camera", WN_ASSET_NONE), wn_json_count(&light, "light", WN_ASSET_NONE),
        .whole = keeps ? (cJSON *)json->value : NULL};
    const char *name = wn_json_name(json);
    WN_TRY(gltf->status);
    WN_TRY(add_node(gltf, name, local, node));

    wn_asset_node *added = &gltf->loader->nodes[json->index];
    if (has_matrix) {
        wn_node_decompose(added);
    }
    for (int i = 0; !has_matrix && i < 4; i++) {
        added->translation[i % 3] = (float)parts[0][i % 3];
        added->rotation[i] = (float)parts[1][i];
        added->scale[i % 3] = (float)parts[2][i % 3];
    }
    return WN_OK;
}

wn_result wn_gltf_read_node(wn_gltf *gltf, const wn_json *node) {
    const wn_result result = read_node(gltf, node);
    if (result != WN_OK || !gltf->nodes[node->index].whole) {
        cJSON_Delete((cJSON *)node->value);
    }
    return result;
}

static wn_result check_reference(const wn_gltf *gltf, uint32_t node, const char *kind,
                                 uint32_t index, uint32_t count) {
    if (index == WN_ASSET_NONE || index < count) {
        return WN_OK;
    }
    const wn_json json = wn_gltf_node_json(gltf, node);
    return wn_json_fail(&json, WN_ERROR_FORMAT, "has a %s (%u) that is out of range: there are %u",
                        kind, index, count);
}

static wn_result link_hierarchy(wn_gltf *gltf) {
    for (uint32_t i = 0; i < gltf->node_count; i++) {
        const wn_gltf_node *node = &gltf->nodes[i];
        WN_TRY(check_reference(gltf, i, "mesh", node->mesh, gltf->meshes.count));
        WN_TRY(check_reference(gltf, i, "skin", node->skin, gltf->skins.count));
        WN_TRY(check_reference(gltf, i, "camera", node->camera, gltf->cameras.count));
        WN_TRY(check_reference(gltf, i, "light", node->light, gltf->lights.count));
    }
    for (size_t i = 0; i < gltf->family_count; i++) {
        const uint32_t parent = gltf->families[i][0], child = gltf->families[i][1];
        WN_TRY(check_reference(gltf, parent, "child", child, gltf->node_count));
        uint32_t *known = &gltf->loader->nodes[child].parent;
        *known = *known == WN_ASSET_NONE ? parent : *known;
        WN_TRY(*known == parent
                   ? WN_OK
                   : wn_warn(gltf->loader,
                             "nodes[%u] is a child of nodes[%u], and is left out of nodes[%u]",
                             child, *known, parent));
    }
    wn_zone_free(gltf->scratch, gltf->families);
    return wn_link_nodes(gltf->loader);
}

static void enter_scene(wn_gltf *gltf, uint32_t node) {
    if (gltf->nodes[node].in_scene) {
        return;
    }
    gltf->nodes[node].in_scene = true;
    for (uint32_t child = gltf->loader->nodes[node].first_child; child != WN_ASSET_NONE;
         child = gltf->loader->nodes[child].next_sibling) {
        enter_scene(gltf, child);
    }
}

/* A file without a scene shows all its nodes, and one without nodes all its meshes. */
static wn_result choose_scene(wn_gltf *gltf) {
    const uint32_t chosen =
        wn_json_index(&gltf->root, "scene", gltf->scenes.count ? gltf->scenes.count : 1);
    const wn_json scene = wn_json_at(&gltf->scenes, chosen == WN_ASSET_NONE ? 0 : chosen);
    const wn_json roots = wn_json_array(&scene, "nodes");
    JSON_EACH (root, &roots) {
        const uint32_t node = wn_json_required_index(&root, NULL, gltf->node_count);
        WN_TRY(gltf->status);
        enter_scene(gltf, node);
    }
    for (uint32_t i = 0, meshes = gltf->node_count ? 0 : gltf->meshes.count; i < meshes; i++) {
        const double identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
        WN_TRY(add_node(
            gltf, "", identity,
            (wn_gltf_node){i, WN_ASSET_NONE, WN_ASSET_NONE, WN_ASSET_NONE, .in_scene = true}));
        wn_node_decompose(&gltf->loader->nodes[i]);
    }
    for (uint32_t i = 0; !scene.value && i < gltf->node_count; i++) {
        gltf->nodes[i].in_scene = true;
    }
    WN_TRY(gltf->status);
    return gltf->scenes.count > 1
               ? wn_warn(gltf->loader, "of its %u scenes, only scenes[%u] is loaded",
                         gltf->scenes.count, scene.index)
               : WN_OK;
}

static wn_result name_after(wn_loader *loader, const wn_json *json, uint32_t node,
                            const char **name) {
    const char *own = wn_json_name(json);
    *name = loader->nodes[node].name;
    return own[0] ? wn_keep_name(loader, own, name) : *json->status;
}

static wn_result read_camera(wn_gltf *gltf, uint32_t node) {
    wn_loader *loader = gltf->loader;
    const wn_json json = wn_json_at(&gltf->cameras, gltf->nodes[node].camera);
    const bool orthographic = strcmp(wn_json_text(&json, "type", ""), "orthographic") == 0;
    const wn_json lens = wn_json_object(&json, orthographic ? "orthographic" : "perspective");
    wn_asset_camera camera = {sizeof camera, .node = node,
                              .near_plane = (float)wn_json_number(&lens, "znear", 0),
                              .far_plane = (float)wn_json_number(&lens, "zfar", INFINITY)};
    bool usable = camera.far_plane > camera.near_plane;
    if (orthographic) {
        camera.half_height = fabsf((float)wn_json_number(&lens, "ymag", 0));
        usable &= camera.half_height > 0 && isfinite(camera.far_plane);
        camera.aspect =
            usable ? fabsf((float)wn_json_number(&lens, "xmag", 0)) / camera.half_height : 0;
    } else {
        camera.vertical_fov = (float)wn_json_number(&lens, "yfov", 0);
        camera.aspect = wn_json_clamped(&lens, "aspectRatio", 0, 0, FLT_MAX);
        usable &= camera.vertical_fov > 0 && camera.vertical_fov < 3.1415f && camera.near_plane > 0;
    }
    WN_TRY(name_after(loader, &json, node, &camera.name));
    if (!usable) {
        return wn_warn(loader, "cameras[%u] ('%s') has an impossible projection, and is left out",
                       json.index, camera.name);
    }
    WN_TRY(WN_GROW(loader->kept, loader->cameras, loader->asset->camera_count + 1));
    loader->cameras[loader->asset->camera_count++] = camera;
    return gltf->status;
}

static wn_result read_light(wn_gltf *gltf, uint32_t node) {
    wn_loader *loader = gltf->loader;
    const wn_json json = wn_json_at(&gltf->lights, gltf->nodes[node].light),
                  spot = wn_json_object(&json, "spot");
    const char *type = wn_json_text(&json, "type", "");
    const float range = (float)wn_json_number(&json, "range", 0), quarter_turn = 1.5707964f;
    wn_asset_light light = {sizeof light, .node = node, .color = {1, 1, 1},
                            .range = range > 0 ? range : INFINITY,
                            .intensity = wn_json_clamped(&json, "intensity", 1, 0, FLT_MAX)};
    wn_json_floats(&json, "color", 3, 0, FLT_MAX, light.color);
    if (strcmp(type, "spot") == 0) {
        light.type = WN_ASSET_LIGHT_SPOT;
        light.outer_angle =
            wn_json_clamped(&spot, "outerConeAngle", quarter_turn / 2, 0, quarter_turn);
        light.inner_angle = wn_json_clamped(&spot, "innerConeAngle", 0, 0, light.outer_angle);
    } else if (strcmp(type, "point") == 0) {
        light.type = WN_ASSET_LIGHT_POINT;
    } else if (strcmp(type, "directional") != 0) {
        return wn_warn(loader, "a light of the unknown type '%s' is left out", type);
    }
    WN_TRY(name_after(loader, &json, node, &light.name));
    WN_TRY(WN_GROW(loader->kept, loader->lights, loader->asset->light_count + 1));
    loader->lights[loader->asset->light_count++] = light;
    return gltf->status;
}

wn_result wn_gltf_read_scene(wn_gltf *gltf) {
    WN_TRY(link_hierarchy(gltf));
    WN_TRY(choose_scene(gltf));
    /* It may list a million roots. */
    cJSON_DeleteItemFromObjectCaseSensitive(gltf->document, "scenes");
    gltf->scenes = (wn_json_table){.count = 0};
    for (uint32_t i = 0; i < gltf->node_count; i++) {
        const wn_gltf_node *node = &gltf->nodes[i];
        WN_TRY(node->in_scene && node->camera != WN_ASSET_NONE ? read_camera(gltf, i) : WN_OK);
        WN_TRY(node->in_scene && node->light != WN_ASSET_NONE ? read_light(gltf, i) : WN_OK);
    }
    return WN_OK;
}

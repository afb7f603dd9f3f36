/* Skins, and their rest poses. */
#include "assets/gltf/gltf.h"
#include "assets/nodes.h"

#include <math.h>
#include <string.h>

static wn_result read_inverse_binds(wn_gltf *gltf, const wn_json *json, wn_asset_skin *skin) {
    const float *given = NULL;
    if (wn_json_index(json, "inverseBindMatrices", gltf->accessors.count) != WN_ASSET_NONE) {
        uint32_t count;
        WN_TRY(wn_gltf_keep_floats(gltf, json, "inverseBindMatrices", 16, &given, &count));
        WN_JSON_CHECK(json, count >= skin->joint_count, "has %u inverseBindMatrices for %zu joints",
                      count, skin->joint_count);
    }
    skin->inverse_binds = given;
    if (given && !gltf->loader->whole->animated) {
        return WN_OK;
    }
    /* A list of its own, to which joints can be added, of matrices that are all affine. */
    float *own;
    WN_TRY(WN_NEW(gltf->loader->kept, own, 16 * skin->joint_count));
    for (size_t i = 0; i < 16 * skin->joint_count; i++) {
        own[i] = given && i % 4 < 3 ? given[i] : (float)(i % 16 % 5 == 0);
    }
    skin->inverse_binds = own;
    return gltf->status;
}

static wn_result read_skin(wn_gltf *gltf, const wn_json *json, wn_asset_skin *result) {
    wn_loader *loader = gltf->loader;
    const wn_json list = wn_json_array(json, "joints");
    wn_asset_skin skin = {sizeof skin, .joint_count = wn_json_length(&list)};
    uint32_t *joints;
    WN_JSON_CHECK(json, skin.joint_count > 0 && skin.joint_count <= UINT16_MAX + 1,
                  "must have from 1 to 65,536 joints");
    WN_TRY(WN_NEW(loader->kept, joints, skin.joint_count));
    JSON_EACH (joint, &list) {
        joints[joint.index] = wn_json_required_index(&joint, NULL, gltf->node_count);
    }
    WN_TRY(gltf->status);
    for (size_t i = 0; i < skin.joint_count; i++) {
        gltf->nodes[joints[i]].is_joint = true;
    }
    skin.joints = joints;
    WN_TRY(wn_keep_name(loader, wn_json_name(json), &skin.name));
    WN_TRY(read_inverse_binds(gltf, json, &skin));
    *result = skin;
    return gltf->status;
}

static void joint_to_world(const wn_loader *loader, const wn_asset_skin *skin, size_t joint,
                           double product[16]) {
    double world[16], inverse_bind[16];
    wn_node_world(loader, skin->joints[joint], world);
    wn_matrix_widen(skin->inverse_binds + 16 * joint, inverse_bind);
    wn_matrix_multiply(world, inverse_bind, product);
}

/* The skeleton's size, among the bind positions; 0 if that says nothing. */
static double reach_of(const wn_asset_skin *skin) {
    double reach = 0, first[3] = {0};
    for (size_t i = 0; i < skin->joint_count; i++) {
        double inverse_bind[16], bind[16];
        wn_matrix_widen(skin->inverse_binds + 16 * i, inverse_bind);
        if (wn_matrix_invert(inverse_bind, bind)) {
            for (int axis = 0; axis < 3; axis++) {
                first[axis] = i == 0 ? bind[12 + axis] : first[axis];
                reach = fmax(reach, fabs(bind[12 + axis] - first[axis]));
            }
        }
    }
    return reach;
}

static wn_result find_pose(wn_gltf *gltf, const wn_asset_skin *skin, wn_skin_pose *pose) {
    enum { STEPS = 4096 }; /* within which poses count as one */
    const double reach = reach_of(skin);
    double inverse[16];
    joint_to_world(gltf->loader, skin, 0, pose->placement);
    if (!wn_matrix_invert(pose->placement, inverse)) { /* a joint is hidden by a scale of 0 */
        memcpy(pose->placement, (const double[12]){[0] = 1, [5] = 1, [10] = 1}, sizeof(double[12]));
        (void)wn_matrix_invert(pose->placement, inverse);
    }
    WN_TRY(WN_NEW(gltf->scratch, pose->joint_matrices, skin->joint_count));
    pose->joint_count = skin->joint_count;
    for (size_t i = 0; i < skin->joint_count; i++) {
        double world[16], posed[16];
        joint_to_world(gltf->loader, skin, i, world);
        wn_matrix_multiply(inverse, world, posed);
        for (int k = 0; k < 16; k++) {
            const double unit = k < 12 ? 1 : reach > 0 ? reach : 1e-3;
            const double step = floor(posed[k] / unit * STEPS + 0.5);
            pose->key = wn_hash_bytes(pose->key, &step, sizeof step);
            pose->joint_matrices[i][k] = fabs(posed[k]) < 1e30 ? (float)posed[k] : NAN;
        }
    }
    return WN_OK;
}

wn_result wn_gltf_skin_at(wn_gltf *gltf, uint32_t index, const wn_skin_pose **pose) {
    wn_skin_pose *own = index == WN_ASSET_NONE ? NULL : &gltf->skin_poses[index];
    *pose = own;
    if (!own || own->joint_matrices) {
        return WN_OK;
    }
    const wn_json json = wn_json_at(&gltf->skins, index);
    own->skin = gltf->loader->asset->skin_count;
    wn_asset_skin skin;
    WN_TRY(read_skin(gltf, &json, &skin));
    WN_TRY(find_pose(gltf, &skin, own));
    return wn_add_skin(gltf->loader, &skin, own->placement);
}

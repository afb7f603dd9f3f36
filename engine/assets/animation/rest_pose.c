/* From the bind pose, in which a mesh with a skin was finished, to the pose that the file has. */
#include "assets/animation/animation.h"
#include "assets/nodes.h"
#include "base/descriptor.h"
#include "base/numbers.h"

#include <string.h>

wn_result wn_measure_joints(wn_zone *zone, wn_draft_mesh *draft) {
    draft->bind_radius = draft->mesh.radius;
    for (const wn_draft_part *part = draft->parts; part < draft->parts + draft->mesh.part_count;
         part++) {
        for (size_t i = 0; i < (size_t)4 * part->vertex_count; i++) {
            const uint32_t joint = wn_joint_at(part, i / 4, i % 4);
            if (part->streams[WN_WEIGHTS][i] == 0) {
                continue;
            }
            for (; draft->joint_count <= joint; draft->joint_count++) {
                WN_TRY(WN_GROW(zone, draft->joint_boxes, draft->joint_count + 1));
                draft->joint_boxes[draft->joint_count] = wn_empty_extent();
            }
            wn_extent_enclose(&draft->joint_boxes[joint], wn_attribute(part, WN_POSITIONS, i / 4));
        }
    }
    return WN_OK;
}

void wn_skin_from_world(const wn_loader *loader, uint32_t skin, double matrix[16]) {
    double placement[16];
    memcpy(placement, loader->skin_placements[skin], sizeof placement);
    for (int axis = 0; axis < 3; axis++) {
        placement[12 + axis] -= loader->asset->origin[axis];
    }
    (void)wn_matrix_invert(placement, matrix);
}

static wn_result find_rest_pose(wn_loader *loader, uint32_t index) {
    wn_asset_skin *skin = &loader->skins[index];
    double from_world[16];
    float *pose;
    wn_skin_from_world(loader, index, from_world);
    WN_TRY(WN_NEW(loader->kept, pose, 16 * skin->joint_count));
    for (size_t i = 0; i < skin->joint_count; i++) {
        double world[16], product[16];
        wn_matrix_widen(loader->nodes[skin->joints[i]].world, world);
        wn_matrix_multiply(from_world, world, product);
        wn_matrix_narrow(product, pose + 16 * i);
        if (!wn_all_finite(pose + 16 * i, 16) || !wn_all_finite(skin->inverse_binds + 16 * i, 16)) {
            return WN_FAIL(WN_ERROR_FORMAT,
                           "the joint %u ('%s') has a transform that is huge or not finite",
                           skin->joints[i], loader->nodes[skin->joints[i]].name);
        }
    }
    skin->rest_pose = pose;
    return WN_OK;
}

/* A vertex without weights stays as it is. */
static void pose_vertex(wn_draft_part *part, uint32_t vertex, float (*skinning)[16]) {
    const float *weights = wn_attribute(part, WN_WEIGHTS, vertex);
    float matrix[16] = {0};
    if (weights[0] + weights[1] + weights[2] + weights[3] == 0) {
        return;
    }
    for (size_t i = 0; i < 4; i++) {
        for (size_t k = 0; weights[i] > 0 && k < 16; k++) {
            matrix[k] += weights[i] * skinning[wn_joint_at(part, vertex, i)][k];
        }
    }
    wn_part_transform_vertex(part, vertex, matrix);
}

static wn_result pose_part(wn_zone *kept, wn_draft_part *part, float (*skinning)[16]) {
    static const size_t streams[3][2] = {{WN_POSITIONS, WN_BIND_POSITIONS},
                                         {WN_NORMALS, WN_BIND_NORMALS},
                                         {WN_TANGENTS, WN_BIND_TANGENTS}};
    for (size_t i = 0; i < 3 && part->streams[streams[i][0]]; i++) {
        WN_TRY(wn_part_add_stream(kept, part, streams[i][1]));
        memcpy(part->streams[streams[i][1]], part->streams[streams[i][0]],
               part->vertex_count * wn_stream_width(streams[i][0]) * sizeof(float));
    }
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        pose_vertex(part, i, skinning);
    }
    return WN_OK;
}

static wn_result pose_mesh(wn_task *task, void *user, size_t index) {
    const wn_loader *loader = user;
    wn_draft_mesh *draft = &loader->meshes[index];
    if (draft->shape != index || draft->mesh.skin == WN_ASSET_NONE) {
        return WN_OK;
    }
    const wn_asset_skin *skin = &loader->skins[draft->mesh.skin];
    float(*skinning)[16];
    WN_TRY(WN_NEW(&task->scratch, skinning, draft->joint_count));
    for (size_t i = 0; i < draft->joint_count; i++) {
        double pose[16], inverse_bind[16], product[16];
        wn_matrix_widen(skin->rest_pose + 16 * i, pose);
        wn_matrix_widen(skin->inverse_binds + 16 * i, inverse_bind);
        wn_matrix_multiply(pose, inverse_bind, product);
        wn_matrix_narrow(product, skinning[i]);
    }
    for (uint32_t i = 0; i < draft->mesh.part_count; i++) {
        WN_TRY(pose_part(loader->kept, &draft->parts[i], skinning));
    }
    return wn_bound_mesh(draft);
}

wn_result wn_make_rest_poses(wn_loader *loader) {
    if (loader->asset->skin_count == 0) {
        return WN_OK;
    }
    for (uint32_t i = 0; i < loader->asset->mesh_count; i++) {
        const uint32_t skin = loader->meshes[i].mesh.skin;
        WN_TRY(skin != WN_ASSET_NONE && !loader->skins[skin].rest_pose
                   ? find_rest_pose(loader, skin)
                   : WN_OK);
    }
    WN_TRY(wn_task_spread(loader->task, loader->asset->mesh_count, pose_mesh, loader));
    wn_copy_shapes(loader, true);
    return loader->asset->instance_count > 0 ? wn_bound_instances(loader) : WN_OK;
}

/* An asset's skins and baked clips, in the renderer's animator. */
#include "assets/prefab/prefab.h"

#include <stdlib.h>
#include <string.h>

static wn_result create_skin(wn_prefab *prefab, const wn_asset *asset, uint32_t index) {
    const wn_asset_skin *from = asset->skins[index];
    wn_animator *animator = prefab->animation.animator;
    wn_prefab_skin *skin = &prefab->animation.skins[index];
    const wn_skeleton_desc skeleton = {sizeof skeleton, from->inverse_binds, from->rest_pose,
                                       .joint_count = (uint32_t)from->joint_count};
    WN_TRY(wn_skeleton_create(animator, &skeleton, &skin->skeleton));
    skin->joint_count = from->joint_count;
    WN_TRY(WN_NEW(&prefab->memory, skin->clips, from->baked_clip_count));
    for (; skin->clip_count < from->baked_clip_count; skin->clip_count++) {
        const wn_asset_baked_clip *baked = from->baked_clips[skin->clip_count];
        const wn_clip_desc clip = {sizeof clip,  skin->skeleton,
                                   baked->poses, baked->frame_count,
                                   WN_CLIP_LOOP, asset->clips[baked->clip]->seconds};
        skin->clips[skin->clip_count].index = baked->clip;
        WN_TRY(wn_clip_create(animator, &clip, &skin->clips[skin->clip_count].handle));
    }
    return WN_OK;
}

static wn_result copy_lists(wn_prefab *prefab, const wn_asset *asset) {
    const wn_whole_asset *whole = wn_whole(asset);
    wn_prefab_animation *own = &prefab->animation;
    wn_zone *memory = &prefab->memory;
    WN_TRY(WN_NEW(memory, own->mesh_skins, asset->mesh_count));
    for (uint32_t i = 0; i < asset->mesh_count; i++) {
        own->mesh_skins[i] = asset->meshes[i]->skin;
    }
    WN_TRY(WN_NEW(memory, own->clip_names, asset->clip_count));
    for (; own->clip_count < asset->clip_count; own->clip_count++) {
        const char *name = asset->clips[own->clip_count]->name;
        WN_TRY(wn_zone_copy_text(memory, name, strlen(name), &own->clip_names[own->clip_count]));
    }
    for (uint32_t i = 0; i < asset->instance_count; i++) {
        const uint32_t skin = own->mesh_skins[asset->instance_meshes[i]];
        if (skin != WN_ASSET_NONE) {
            WN_TRY(WN_GROW(memory, own->skinned, own->skinned_count + 1));
            own->skinned[own->skinned_count++] = (wn_skinned_instance){i, skin};
        }
    }
    WN_TRY(WN_NEW(memory, own->joint_instances, whole->joint_instance_count));
    for (; own->joint_instance_count < whole->joint_instance_count; own->joint_instance_count++) {
        own->joint_instances[own->joint_instance_count] =
            whole->joint_instances[own->joint_instance_count];
    }
    return WN_OK;
}

static wn_result borrow_skins(wn_prefab *prefab, const wn_asset *asset, wn_prefab *lender) {
    wn_prefab_animation *own = &prefab->animation, *lent = &lender->animation;
    WN_CHECK(lender->renderer == prefab->renderer, "desc->shares_clips_of is another renderer's");
    WN_CHECK(lent->skins, "desc->shares_clips_of has no skin: load it with WN_ASSET_ANIMATED");
    bool same = lent->skin_count == asset->skin_count && lent->clip_count == asset->clip_count;
    for (uint32_t i = 0; same && i < asset->skin_count; i++) {
        same = lent->skins[i].joint_count ==
               (asset->skins[i]->rest_pose ? asset->skins[i]->joint_count : 0);
    }
    WN_CHECK(same, "desc->shares_clips_of was made from another asset");
    *own =
        (wn_prefab_animation){lent->animator, lent->skins, lender, .skin_count = lent->skin_count};
    lent->borrowers++;
    return copy_lists(prefab, asset);
}

wn_result wn_prefab_create_skeletons(wn_prefab *prefab, const wn_asset *asset, wn_prefab *lender) {
    wn_prefab_animation *own = &prefab->animation;
    if (lender) {
        return borrow_skins(prefab, asset, lender);
    }
    for (uint32_t i = 0; i < asset->skin_count; i++) {
        if (!asset->skins[i]->rest_pose) {
            continue;
        }
        if (!own->skins) {
            WN_TRY(wn_renderer_animator(prefab->renderer, &own->animator));
            WN_TRY(WN_NEW(&prefab->memory, own->skins, asset->skin_count));
            own->skin_count = asset->skin_count;
        }
        WN_TRY(create_skin(prefab, asset, i));
    }
    return own->skins ? copy_lists(prefab, asset) : WN_OK;
}

void wn_prefab_destroy_skeletons(const wn_prefab *prefab) {
    const wn_prefab_animation *own = &prefab->animation;
    if (own->lender) {
        own->lender->animation.borrowers--;
        return;
    }
    for (uint32_t i = 0; i < own->skin_count; i++) {
        if (own->skins[i].skeleton.generation) {
            (void)wn_skeleton_destroy(own->animator, own->skins[i].skeleton);
        }
    }
}

static int against_index(const void *index, const void *clip) {
    const uint32_t wanted = *(const uint32_t *)index,
                   own = ((const wn_prefab_baked_clip *)clip)->index;
    return (wanted > own) - (wanted < own);
}

const wn_prefab_baked_clip *wn_prefab_find_baked(const wn_prefab_skin *skin, uint32_t clip) {
    return skin->clip_count == 0 ? NULL
           : clip == WN_ASSET_ALL_CLIPS
               ? skin->clips
               : bsearch(&clip, skin->clips, skin->clip_count, sizeof *skin->clips, against_index);
}

static const wn_prefab_skin *skin_of(const wn_prefab *prefab, uint32_t mesh) {
    const uint32_t *skins = prefab ? prefab->animation.mesh_skins : NULL;
    return skins && mesh < prefab->model_count && skins[mesh] != WN_ASSET_NONE
               ? &prefab->animation.skins[skins[mesh]]
               : NULL;
}

wn_skeleton wn_prefab_skeleton(const wn_prefab *prefab, uint32_t mesh) {
    const wn_prefab_skin *skin = skin_of(prefab, mesh);
    return skin ? skin->skeleton : (wn_skeleton){0};
}

wn_clip wn_prefab_clip(const wn_prefab *prefab, uint32_t mesh, uint32_t clip) {
    const wn_prefab_skin *skin = skin_of(prefab, mesh);
    const wn_prefab_baked_clip *baked = skin ? wn_prefab_find_baked(skin, clip) : NULL;
    return baked ? baked->handle : (wn_clip){0};
}

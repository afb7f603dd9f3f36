/* A placement's clips: played by the GPU, or shown at one time. */
#include "assets/animation/rig.h"
#include "assets/nodes.h"
#include "assets/prefab/prefab.h"
#include "base/descriptor.h"
#include "scene/internal.h"

#include <math.h>
#include <string.h>

/* For the skinned objects that a clip moves. */
typedef struct play_list {
    wn_object *objects;
    wn_play *plays;
    uint32_t *clips; /* the asset's */
    size_t count;
    bool moves_any; /* even if its objects were removed */
} play_list;

static wn_result list_plays(const wn_prefab *prefab, const wn_object *objects, uint32_t clip,
                            wn_play play, wn_zone *scratch, play_list *list) {
    const wn_prefab_animation *own = &prefab->animation;
    *list = (play_list){.count = 0};
    WN_TRY(WN_NEW(scratch, list->objects, own->skinned_count));
    WN_TRY(WN_NEW(scratch, list->plays, own->skinned_count));
    WN_TRY(WN_NEW(scratch, list->clips, own->skinned_count));
    for (uint32_t i = 0; i < own->skinned_count; i++) {
        const wn_object object = objects[own->skinned[i].instance];
        const wn_prefab_baked_clip *baked =
            wn_prefab_find_baked(&own->skins[own->skinned[i].skin], clip);
        list->moves_any |= baked != NULL;
        if (baked && wn_scene_has_object(wn_renderer_scene(prefab->renderer), object)) {
            play.clip = baked->handle;
            list->objects[list->count] = object;
            list->clips[list->count] = baked->index;
            list->plays[list->count++] = play;
        }
    }
    return WN_OK;
}

static wn_result submit(const wn_prefab *prefab, const play_list *list) {
    return list->count > 0 ? wn_objects_play(prefab->animation.animator, list->count, list->objects,
                                             list->plays)
                           : WN_OK;
}

static wn_result choose_clip(const wn_prefab_animation *own, const wn_prefab_play_desc *desc,
                             uint32_t *clip) {
    *clip = desc->name ? 0 : desc->clip;
    while (desc->name && *clip < own->clip_count &&
           strcmp(own->clip_names[*clip], desc->name) != 0) {
        ++*clip;
    }
    WN_CHECK(!desc->name || *clip < own->clip_count, "there is no clip named '%s'", desc->name);
    WN_CHECK(*clip < own->clip_count || *clip == WN_ASSET_ALL_CLIPS,
             "desc->clip (%u) is out of range: there are %u", *clip, own->clip_count);
    return WN_OK;
}

static wn_result find_clip(const wn_prefab *prefab, uint32_t mesh, const char *name,
                           wn_clip *clip) {
    uint32_t index;
    WN_CHECK(mesh < prefab->model_count, "mesh (%u) is out of range: there are %zu", mesh,
             prefab->model_count);
    WN_CHECK(wn_prefab_skeleton(prefab, mesh).generation != 0,
             "mesh %u has no skin: load a character with WN_ASSET_ANIMATED | WN_ASSET_ONE_MESH",
             mesh);
    WN_TRY(choose_clip(&prefab->animation, &(wn_prefab_play_desc){.name = name}, &index));
    const wn_clip found = wn_prefab_clip(prefab, mesh, index);
    WN_CHECK(found.generation != 0, "the clip '%s' does not move mesh %u", name, mesh);
    *clip = found;
    return WN_OK;
}

wn_result wn_prefab_find_clip(const wn_prefab *prefab, uint32_t mesh, const char *name,
                              wn_clip *clip) {
    WN_REQUIRE(prefab);
    WN_REQUIRE(name);
    WN_REQUIRE(clip);
    return WN_NAMED(find_clip(prefab, mesh, name, clip));
}

static wn_result play_clip(const wn_prefab *prefab, const wn_object *objects,
                           const wn_prefab_play_desc *desc, wn_zone *scratch) {
    static const char instead[] = "move nodes with wn_prefab_pose, or add WN_ASSET_ONE_MESH";
    wn_prefab_play_desc checked;
    uint32_t clip;
    play_list list;
    WN_TRY(WN_READ_DESC(desc, &checked));
    WN_CHECK(checked.reserved == 0, "desc->reserved is not 0");
    WN_CHECK(prefab->animation.skins, "it has no skin: load it with WN_ASSET_ANIMATED, and %s",
             instead);
    WN_TRY(choose_clip(&prefab->animation, &checked, &clip));
    const wn_play play = {.phase = checked.phase,
                          .speed = checked.speed,
                          .fade = checked.fade,
                          .flags = checked.flags};
    WN_TRY(list_plays(prefab, objects, clip, play, scratch, &list));
    WN_CHECK(list.moves_any, "the clip moves no skin: %s", instead);
    return submit(prefab, &list);
}

wn_result wn_prefab_play(const wn_prefab *prefab, const wn_object *objects,
                         const wn_prefab_play_desc *desc) {
    WN_REQUIRE(prefab);
    WN_REQUIRE(objects);
    wn_zone scratch = {.heap = prefab->memory.heap};
    const wn_result result = play_clip(prefab, objects, desc, &scratch);
    wn_zone_clear(&scratch);
    return WN_NAMED(result);
}

/* ---- At one time ---------------------------------------------------------------------------- */

typedef struct move_list {
    wn_object *objects;
    float (*matrices)[16];
    size_t count;
} move_list;

/* An object that a clip would fling beyond a float's range stays where it is. */
static wn_result list_moves(const wn_prefab *prefab, wn_rig *rig, double seconds,
                            const double placement[16], const wn_object *objects, move_list *list) {
    const wn_whole_asset *whole = rig->whole;
    for (uint32_t i = 0; i < whole->moving_node_count; i++) {
        const uint32_t index = whole->moving_nodes[i];
        const wn_asset_node *node = whole->asset.nodes[index];
        uint32_t place;
        double world[16];
        WN_TRY(wn_rig_add(rig, index, &place));
        if (!rig->nodes[place].moves) {
            continue;
        }
        wn_matrix_multiply(placement, wn_rig_world(rig, place, seconds), world);
        WN_TRY(WN_GROW(rig->zone, list->objects, list->count + node->instance_count));
        WN_TRY(WN_GROW(rig->zone, list->matrices, list->count + node->instance_count));
        for (uint32_t k = 0; k < node->instance_count; k++) {
            const wn_object object = list->objects[list->count] = objects[node->first_instance + k];
            double local[16], product[16];
            wn_instance_local(whole, index, k, local);
            wn_matrix_multiply(world, local, product);
            wn_matrix_narrow(product, list->matrices[list->count]);
            list->count += wn_all_finite(list->matrices[list->count], 16) &&
                           wn_scene_has_object(wn_renderer_scene(prefab->renderer), object);
        }
    }
    return WN_OK;
}

static wn_result pose(const wn_prefab *prefab, wn_rig *rig, double seconds, const float *transform,
                      const wn_object *objects) {
    const wn_asset *asset = &rig->whole->asset;
    double placement[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    move_list moves = {.count = 0};
    play_list plays;
    WN_CHECK(rig->whole->animated, "the asset was loaded without WN_ASSET_ANIMATED");
    WN_CHECK(asset->instance_count == prefab->instance_count &&
                 (!prefab->animation.skins || asset->clip_count == prefab->animation.clip_count),
             "the prefab was made from another asset");
    WN_CHECK(!transform || wn_all_finite(transform, 16), "transform is not finite");
    WN_TRY(wn_check_clip_time(asset, rig->clip, seconds));
    if (transform) {
        wn_matrix_widen(transform, placement);
    }
    WN_TRY(list_moves(prefab, rig, seconds, placement, objects, &moves));
    WN_TRY(list_plays(prefab, objects, rig->clip, (wn_play){.flags = WN_PLAY_ONCE | WN_PLAY_PAUSED},
                      rig->zone, &plays));
    for (size_t i = 0; i < plays.count; i++) {
        const double length = asset->clips[plays.clips[i]]->seconds;
        plays.plays[i].phase = seconds < length ? (float)fmax(seconds / length, 0) : 1;
    }
    WN_TRY(submit(prefab, &plays));
    return moves.count > 0 ? wn_objects_move(wn_renderer_scene(prefab->renderer), moves.count,
                                             moves.objects, moves.matrices[0], 0)
                           : WN_OK;
}

wn_result wn_prefab_pose(const wn_prefab *prefab, const wn_asset *asset, uint32_t clip,
                         double seconds, const float *transform, const wn_object *objects) {
    WN_REQUIRE(prefab);
    WN_REQUIRE(asset);
    WN_REQUIRE(objects);
    wn_zone scratch = {.heap = prefab->memory.heap};
    wn_rig rig = {wn_whole(asset), &scratch, .clip = clip};
    const wn_result result = pose(prefab, &rig, seconds, transform, objects);
    wn_zone_clear(&scratch);
    return WN_NAMED(result);
}

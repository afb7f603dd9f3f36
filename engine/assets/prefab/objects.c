/* A prefab's objects in the scene. */
#include "assets/prefab/prefab.h"
#include "base/descriptor.h"
#include "scene/internal.h"

#include <string.h>

typedef enum action { PLACE, MOVE, REMOVE } action;

static void compose(const float outer[16], float inner[4][3], float product[4][4]) {
    for (size_t i = 0; i < 16; i++) {
        const float *row = outer + i % 4, *column = inner[i / 4];
        product[i / 4][i % 4] =
            row[0] * column[0] + row[4] * column[1] + row[8] * column[2] + (i >= 12 ? row[12] : 0);
    }
}

static wn_result place(const wn_prefab *prefab, const float *matrices, wn_object *added,
                       wn_zone *scratch) {
    const wn_prefab_animation *animation = &prefab->animation;
    const size_t count = prefab->instance_count;
    wn_scene *scene = wn_renderer_scene(prefab->renderer);
    if (animation->joint_instance_count == 0) {
        return wn_objects_add_models(scene, prefab->instance_models, count, matrices, 0, added);
    }
    wn_object *objects;
    wn_attachment *attachments;
    WN_TRY(WN_NEW(scratch, objects, count));
    WN_TRY(WN_NEW(scratch, attachments, animation->joint_instance_count));
    WN_TRY(wn_objects_add_models(scene, prefab->instance_models, count, matrices, 0, objects));
    for (size_t i = 0; i < animation->joint_instance_count; i++) {
        const wn_joint_instance *own = &animation->joint_instances[i];
        attachments[i] =
            (wn_attachment){objects[own->instance], objects[own->parent], .joint = own->joint};
        memcpy(attachments[i].offset, own->offset, sizeof own->offset);
    }
    const wn_result result =
        wn_objects_attach(animation->animator, animation->joint_instance_count, attachments);
    if (result != WN_OK) {
        (void)wn_objects_remove(scene, count, objects);
    } else if (added) {
        memcpy(added, objects, count * sizeof *objects);
    }
    return result;
}

/* `given` is read for MOVE and REMOVE, and `added` is filled for PLACE. */
static wn_result apply(const wn_prefab *prefab, action what, const float *transform,
                       const wn_object *given, wn_object *added, wn_zone *scratch) {
    static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    wn_scene *scene = wn_renderer_scene(prefab->renderer);
    float(*matrices)[4][4];
    wn_object *present;
    size_t count = 0;
    WN_CHECK(!transform || wn_all_finite(transform, 16), "transform is not finite");
    WN_TRY(WN_NEW(scratch, matrices, what == REMOVE ? 0 : prefab->instance_count));
    WN_TRY(WN_NEW(scratch, present, given ? prefab->instance_count : 0));
    for (size_t i = 0; i < prefab->instance_count; i++) {
        if (given && !wn_scene_has_object(scene, given[i])) {
            continue;
        }
        if (given) {
            present[count] = given[i];
        }
        if (what != REMOVE) {
            compose(transform ? transform : identity, prefab->transforms[i], matrices[count]);
        }
        count++;
    }
    return count == 0      ? WN_OK
           : what == PLACE ? place(prefab, matrices[0][0], added, scratch)
           : what == MOVE  ? wn_objects_move(scene, count, present, matrices[0][0], 0)
                           : wn_objects_remove(scene, count, present);
}

static wn_result act(const wn_prefab *prefab, action what, const float *transform,
                     const wn_object *given, wn_object *added) {
    wn_zone scratch = {.heap = prefab->memory.heap};
    const wn_result result = apply(prefab, what, transform, given, added, &scratch);
    wn_zone_clear(&scratch);
    return result;
}

wn_result wn_prefab_place(const wn_prefab *prefab, const float *transform, wn_object *objects) {
    WN_REQUIRE(prefab);
    return WN_NAMED(act(prefab, PLACE, transform, NULL, objects));
}

wn_result wn_prefab_move(const wn_prefab *prefab, const float *transform,
                         const wn_object *objects) {
    WN_REQUIRE(prefab);
    WN_REQUIRE(objects);
    return WN_NAMED(act(prefab, MOVE, transform, objects, NULL));
}

wn_result wn_prefab_remove(const wn_prefab *prefab, const wn_object *objects) {
    WN_REQUIRE(prefab);
    WN_REQUIRE(objects);
    return WN_NAMED(act(prefab, REMOVE, NULL, objects, NULL));
}

wn_result wn_prefab_remove_all(const wn_prefab *prefab) {
    WN_REQUIRE(prefab);
    return WN_NAMED(wn_objects_remove_by_model(wn_renderer_scene(prefab->renderer),
                                               prefab->model_count, prefab->models));
}

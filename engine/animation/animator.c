/* The animator's life, its clock, its step in each frame, and its GLSL. */
#include "animation/animator.h"

#include "animation/internal.h"
#include "scene/snapshot.h"

#include <math.h>
#include <stdio.h>

#include "embedded/animation/vertex.glsl.h"

enum { SPARE_BINDING = 3, GLSL_SIZE = sizeof animation_vertex_glsl + 64 };

static void destroy_animator(wn_owned *owned) {
    wn_animator *animator = (wn_animator *)owned;
    wn_context *context = animator->context;
    wn_attachments_destroy(context, &animator->attachments);
    WN_ARRAY_FREE(&context->heap, animator->heroes);
    wn_plays_release(&context->heap, &animator->plays);
    wn_skins_destroy(&context->heap, &animator->skins);
    wn_skeletons_destroy(&context->heap, &animator->skeletons);
    wn_tables_destroy(context, &animator->tables);
    wn_free(&context->heap, animator->glsl, GLSL_SIZE);
    wn_disown(owned);
    wn_free(&context->heap, animator, sizeof *animator);
}

static void forget_range(wn_dependent *self, uint32_t first, uint32_t count) {
    wn_animator *animator = (wn_animator *)self;
    wn_fill(animator->context, wn_tables_states(&animator->tables, first, count), 0);
    wn_attachments_drop_parents(&animator->attachments, first, count);
}

static wn_result create_parts(wn_animator *animator) {
    wn_context *context = animator->context;
    animator->glsl = wn_allocate(&context->heap, GLSL_SIZE);
    if (!animator->glsl) {
        return WN_ERROR_MEMORY;
    }
    (void)snprintf(animator->glsl, GLSL_SIZE, "#define WN_ANIMATION_BINDING %u\n%s",
                   wn_spare_binding(context, SPARE_BINDING), animation_vertex_glsl);
    WN_TRY(wn_plays_compile(context));
    return wn_tables_make_room(context, &animator->tables, (wn_table_sizes){0});
}

static wn_result create_animator(wn_scene *scene, wn_animator **animator) {
    wn_context *context = wn_scene_context(scene);
    WN_CHECK_GIVEN(animator);
    wn_animator *created = wn_allocate(&context->heap, sizeof *created);
    if (!created) {
        return WN_ERROR_MEMORY;
    }
    created->context = context;
    created->scene = scene;
    created->dependent.range_reused = forget_range;
    wn_scene_add_dependent(scene, &created->dependent, destroy_animator);
    const wn_result result = create_parts(created);
    if (result != WN_OK) {
        destroy_animator(&created->dependent.owned);
        return result;
    }
    *animator = created;
    return WN_OK;
}

wn_result wn_animator_create(wn_scene *scene, wn_animator **animator) {
    WN_REQUIRE(scene);
    return WN_CALL(wn_scene_context(scene), create_animator(scene, animator));
}

void wn_animator_destroy(wn_animator *animator) {
    if (animator && !animator->adopted) {
        destroy_animator(&animator->dependent.owned);
    }
}

void wn_animator_destroy_adopted(wn_animator *animator) {
    if (animator) {
        destroy_animator(&animator->dependent.owned);
    }
}

static wn_result set_time(wn_animator *animator, double seconds) {
    WN_CHECK(isfinite(seconds), "seconds is not finite");
    if (seconds != animator->tables.time) {
        WN_TRY(wn_plays_send(animator));
        animator->tables.time = seconds;
        animator->tables.header_unsent = animator->poses_changed = true;
    }
    return WN_OK;
}

wn_result wn_animator_set_time(wn_animator *animator, double seconds) {
    WN_REQUIRE(animator);
    return WN_CALL(animator->context, set_time(animator, seconds));
}

static void forget_removed_objects(wn_animator *animator) {
    if (animator->removals != wn_scene_removals(animator->scene)) {
        animator->removals = wn_scene_removals(animator->scene);
        wn_heroes_drop(animator, WN_NO_SKELETON);
        wn_attachments_drop_removed(&animator->attachments, animator->scene);
    }
}

wn_result wn_animator_bring_up_to_date(wn_animator *animator) {
    wn_scene *scene = animator->scene;
    forget_removed_objects(animator);
    /* The copies come before the launches, and so share one barrier. */
    WN_TRY(wn_skins_update(animator));
    WN_TRY(wn_heroes_send(animator));
    WN_TRY(wn_tables_send(animator->context, &animator->tables));
    WN_TRY(wn_plays_send(animator));
    if (animator->poses_changed || animator->attachments.unsent ||
        animator->scene_serial != wn_scene_snapshot(scene).serial) {
        WN_TRY(wn_attachments_follow(&animator->attachments, scene,
                                     wn_whole(animator->tables.buffer)));
    }
    animator->poses_changed = false;
    animator->scene_serial = wn_scene_snapshot(scene).serial;
    return WN_OK;
}

wn_result wn_animator_update(wn_animator *animator) {
    WN_REQUIRE(animator);
    return WN_CALL(animator->context, wn_animator_bring_up_to_date(animator));
}

static wn_result trim(wn_animator *animator) {
    wn_context *context = animator->context;
    WN_TRY(wn_plays_send(animator));
    forget_removed_objects(animator);
    wn_plays_release(&context->heap, &animator->plays);
    WN_ARRAY_SHRINK(&context->heap, animator->heroes, animator->heroes.count);
    wn_attachments_trim(context, &animator->attachments);
    const size_t skins = wn_skins_trim(animator);
    return wn_tables_trim(context, &animator->tables, skins, wn_scene_taken_end(animator->scene));
}

wn_result wn_animator_trim(wn_animator *animator) {
    WN_REQUIRE(animator);
    return WN_CALL(animator->context, trim(animator));
}

const char *wn_animator_glsl(const wn_animator *animator) {
    if (!animator) {
        wn_error_set("%s: animator is NULL", __func__);
        return NULL;
    }
    return animator->glsl;
}

wn_result wn_animator_adopt(wn_animator *animator, uint32_t *texture) {
    WN_TRY(wn_tables_add_texture(animator->context, &animator->tables));
    *texture = animator->tables.texture;
    animator->adopted = true;
    return WN_OK;
}

static wn_result bind_for_host(const wn_animator *animator) {
    wn_context *context = animator->context;
    if (context->limits.vertex_storage_blocks <= WN_GLSL_BINDINGS) {
        return WN_FAIL(
            WN_ERROR_UNSUPPORTED,
            "the driver has %u storage buffers in the vertex stage, and skinning needs %d",
            context->limits.vertex_storage_blocks, WN_GLSL_BINDINGS + 1);
    }
    const wn_range tables = wn_whole(animator->tables.buffer);
    wn_bind_storage(context, wn_spare_binding(context, SPARE_BINDING), &tables, 1);
    wn_bindings_keep(context);
    return WN_OK;
}

wn_result wn_animator_bind(const wn_animator *animator) {
    WN_REQUIRE(animator);
    return WN_CALL(animator->context, bind_for_host(animator));
}

#include "render/hooks.h"

#include "render/renderer.h"
#include "scene/margins.h"

#include <string.h>

enum { MAX_HOOKS = 255 };

static void forget_programs(wn_context *context, wn_hook_item *hook) {
    for (size_t i = 0; i < hook->programs.count; i++) {
        wn_program_destroy(context, &hook->programs.items[i].program);
    }
    WN_ARRAY_FREE(&context->heap, hook->programs);
    wn_hook_text_destroy(&context->heap, &hook->text);
}

wn_result wn_hook_program_find(wn_context *context, wn_hook_item *hook, wn_shading shading,
                               wn_variant variant, GLuint *name) {
    wn_program_desc desc = wn_surface_program_desc(context, shading, variant);
    if (!(variant & (WN_WITH(VERTEX_HOOK) | WN_WITH(SURFACE_HOOK)))) {
        const wn_program *shared = NULL;
        WN_TRY(wn_program_get(context, &desc, &shared));
        *name = shared->name;
        return WN_OK;
    }
    wn_hook_program wanted = {.shading = shading, .variant = variant & wn_tested_switches(&desc)};
    for (size_t i = 0; i < hook->programs.count; i++) {
        const wn_hook_program *each = &hook->programs.items[i];
        if (each->shading == shading && each->variant == wanted.variant) {
            *name = each->program.name;
            return WN_OK;
        }
    }
    WN_TRY(WN_ARRAY_RESERVE(&context->heap, hook->programs, hook->programs.count + 1));
    wn_hook_text_insert(&hook->text, &desc);
    WN_TRY(wn_program_create(context, &desc, &wanted.program));
    hook->programs.items[hook->programs.count++] = wanted;
    *name = wanted.program.name;
    return WN_OK;
}

/* The message names a shader of ours, and the host is to look at its own. */
static wn_result in_hosts_terms(wn_result result) {
    const char *verdict = result == WN_ERROR_DEVICE ? strstr(wn_last_error(), " did not ") : NULL;
    return verdict ? WN_FAIL(result, "the GLSL%s", verdict) : result;
}

/* Fills a hook that starts all zero, and compiles one of its programs to find any mistake. */
static wn_result try_hook(wn_context *context, const wn_hook_desc *desc, wn_hook_item *hook) {
    wn_hook_desc checked;
    WN_CHECK_GIVEN(desc);
    WN_TRY(WN_READ_DESC(desc, &checked));
    WN_CHECK(checked.vertex_glsl || checked.surface_glsl,
             "desc->vertex_glsl and desc->surface_glsl are both NULL");
    WN_CHECK(checked.margin >= 0 && checked.margin <= FLT_MAX,
             "desc->margin (%g) must be finite and not negative", checked.margin);
    WN_CHECK(checked.reserved == 0, "desc->reserved is not 0");
    hook->margin = checked.margin;
    WN_TRY(wn_hook_text_create(context, &checked, &hook->text));
    GLuint name = 0;
    return in_hosts_terms(wn_hook_program_find(
        context, hook, WN_SHADING_LIT, wn_hook_switches(&hook->text) | WN_WITH(SUN), &name));
}

static wn_result create_hook(wn_renderer *renderer, const wn_hook_desc *desc, wn_hook *hook) {
    wn_context *context = renderer->context;
    wn_hooks *hooks = &renderer->materials.hooks;
    const uint32_t index = wn_pool_next(&hooks->pool);
    WN_CHECK_GIVEN(hook);
    if (index > MAX_HOOKS) {
        return WN_FAIL(WN_ERROR_LIMIT, "a renderer has at most %d hooks", MAX_HOOKS);
    }
    WN_TRY(WN_POOL_RESERVE(&context->heap, *hooks, index + 1));
    wn_hook_item made = {0};
    wn_result result = try_hook(context, desc, &made);
    if (result == WN_OK) {
        result = wn_scene_set_margin(renderer->scene, index * WN_PIPELINE_HOOK, WN_PIPELINE_HOOK,
                                     made.margin);
    }
    if (result != WN_OK) {
        forget_programs(context, &made);
        return result;
    }
    made.entry = hooks->items[wn_pool_take(&hooks->pool)].entry;
    hooks->items[index] = made;
    *hook = (wn_hook){index, made.entry.generation};
    return WN_OK;
}

wn_result wn_hook_create(wn_renderer *renderer, const wn_hook_desc *desc, wn_hook *hook) {
    WN_REQUIRE(renderer);
    return WN_CALL(renderer->context, create_hook(renderer, desc, hook));
}

/* Hook 0 was never the host's. */
static wn_hook_item *find_own(const wn_hooks *hooks, const char *name, wn_hook hook) {
    return wn_item_of(&hooks->pool, name, hook.index, hook.index ? hook.generation : 0);
}

wn_result wn_hook_check(const wn_hooks *hooks, const char *name, wn_hook hook) {
    const bool none = hook.index == 0 && hook.generation == 0;
    return none || find_own(hooks, name, hook) ? WN_OK : WN_ERROR_STALE_HANDLE;
}

static wn_result update_hook(wn_renderer *renderer, wn_hook hook, const wn_hook_desc *desc) {
    wn_hook_item *item = find_own(&renderer->materials.hooks, "hook", hook);
    if (!item) {
        return WN_ERROR_STALE_HANDLE;
    }
    wn_hook_item made = {.entry = item->entry, .usage = item->usage, .users = item->users};
    wn_result result = try_hook(renderer->context, desc, &made);
    if (result == WN_OK && made.margin != item->margin) {
        result =
            WN_FAIL(WN_ERROR_ARGUMENT,
                    "desc->margin (%g) differs from the hook's (%g), which its models' bounds have",
                    made.margin, item->margin);
    }
    forget_programs(renderer->context, result == WN_OK ? item : &made);
    if (result == WN_OK) {
        *item = made;
    }
    return result;
}

wn_result wn_hook_update(wn_renderer *renderer, wn_hook hook, const wn_hook_desc *desc) {
    WN_REQUIRE(renderer);
    return WN_CALL(renderer->context, update_hook(renderer, hook, desc));
}

static wn_result destroy_hook(wn_renderer *renderer, wn_hook hook) {
    wn_hook_item *item = find_own(&renderer->materials.hooks, "hook", hook);
    if (!item) {
        return WN_ERROR_STALE_HANDLE;
    }
    WN_CHECK(item->users == 0, "hook is still used by %u materials", item->users);
    forget_programs(renderer->context, item);
    *item = (wn_hook_item){.entry = item->entry};
    wn_pool_release(&renderer->materials.hooks.pool, hook.index);
    return WN_OK;
}

wn_result wn_hook_destroy(wn_renderer *renderer, wn_hook hook) {
    WN_REQUIRE(renderer);
    return WN_CALL(renderer->context, destroy_hook(renderer, hook));
}

wn_result wn_hooks_create(wn_heap *heap, wn_hooks *hooks) {
    WN_TRY(WN_POOL_RESERVE(heap, *hooks, 1));
    wn_hook_item *none = &hooks->items[wn_pool_take(&hooks->pool)];
    *none = (wn_hook_item){.entry = none->entry};
    return WN_OK;
}

void wn_hooks_destroy(wn_context *context, wn_hooks *hooks) {
    for (uint32_t i = 0; i < hooks->pool.count; i++) {
        forget_programs(context, &hooks->items[i]);
    }
    wn_pool_destroy(&context->heap, &hooks->pool);
}

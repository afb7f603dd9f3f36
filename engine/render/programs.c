#include "render/programs.h"

#include "embedded/render/box_lines.vert.h"
#include "embedded/render/lines.frag.h"
#include "embedded/render/pixel_stats.frag.h"
#include "embedded/render/present.frag.h"
#include "embedded/render/receivers.frag.h"
#include "embedded/render/screen.vert.h"
#include "embedded/render/sky.frag.h"
#include "embedded/render/sphere_lines.vert.h"
#include "embedded/render/surface.frag.h"
#include "embedded/render/surface.vert.h"
#include "embedded/render/unshaded.frag.h"
#include "embedded/render/upscale.frag.h"

static const wn_shader surface_vertices = WN_SHADER(render_surface_vert);
static const wn_shader screen_vertices = WN_SHADER(render_screen_vert);
static const wn_shader box_vertices = WN_SHADER(render_box_lines_vert);
static const wn_shader sphere_vertices = WN_SHADER(render_sphere_lines_vert);
static const wn_shader lit_fragments = WN_SHADER(render_surface_frag);
static const wn_shader unshaded_fragments = WN_SHADER(render_unshaded_frag);
static const wn_shader receiver_fragments = WN_SHADER(render_receivers_frag);
static const wn_shader counted_fragments = WN_SHADER(render_pixel_stats_frag);
static const wn_shader sky_fragments = WN_SHADER(render_sky_frag);
static const wn_shader present_fragments = WN_SHADER(render_present_frag);
static const wn_shader upscale_fragments = WN_SHADER(render_upscale_frag);
static const wn_shader line_fragments = WN_SHADER(render_lines_frag);

wn_result wn_check_vertex_storage(const wn_context *context, uint32_t extra) {
    if (context->limits.vertex_storage_blocks < WN_GLSL_BINDINGS + extra) {
        return WN_FAIL(WN_ERROR_UNSUPPORTED,
                       "the driver has %u storage buffers in the vertex stage, and this needs %u",
                       context->limits.vertex_storage_blocks, WN_GLSL_BINDINGS + extra);
    }
    return WN_OK;
}

static wn_result find(wn_context *context, const wn_shader *vertex, const wn_shader *fragment,
                      wn_variant variant, GLuint *name) {
    wn_program_desc desc = {
        .vertex.shader = vertex, .fragment.shader = fragment, .variant = variant};
    if (vertex == &surface_vertices || vertex == &sphere_vertices) {
        if (variant & WN_WITH(BACKS_FIRST)) {
            desc.vertex.inserts[0] = (wn_insert){"one object", "#define WN_INSTANCE_ID 0\n", true};
        }
        desc.vertex.inserts[1] = (wn_insert){"wn_glsl", wn_glsl(context, WN_STAGE_VERTEX), true};
        desc.fragment.inserts[0] = (wn_insert){"bindings", context->binding_glsl, true};
        desc.fragment.inserts[1] =
            (wn_insert){"wn_glsl", wn_glsl(context, WN_STAGE_FRAGMENT), true};
    }
    const wn_program *program = NULL;
    WN_TRY(wn_program_get(context, &desc, &program));
    *name = program->name;
    return WN_OK;
}

wn_result wn_screen_program_find(wn_context *context, const wn_shader *fragment, wn_variant variant,
                                 GLuint *name) {
    return find(context, &screen_vertices, fragment, variant, name);
}

enum { SHADINGS = 6 }; /* the most that a frame has */

/* One way to draw surfaces. */
typedef struct shading {
    const wn_shader *fragment;
    wn_variant variant; /* with FADE if any instance may be fading */
    uint32_t left_out;  /* states with any of these bits are not drawn */
} shading;

static wn_variant variant_of_maps(const wn_materials *materials, uint32_t pipeline, bool lit) {
    const wn_state_usage *usage = &materials->hooks.items[pipeline / WN_PIPELINE_HOOK].usage;
    const wn_state_set state = wn_state_of(pipeline);
    const wn_variant textured = usage->textured & state ? WN_WITH(TEXTURED) : 0;
    if (!(usage->mapped & state)) {
        return textured;
    }
    return textured | WN_WITH(MAPS) |
           (lit && (usage->surface_mapped & state) ? WN_WITH(SURFACE_MAPS) : 0) |
           (materials->arrays > WN_FEW_ARRAYS ? WN_WITH(MORE_ARRAYS) : 0) |
           (materials->arrays > WN_MORE_ARRAYS ? WN_WITH(MOST_ARRAYS) : 0);
}

static wn_variant variant_of_pipeline(const wn_materials *materials, uint32_t pipeline, bool lit) {
    const wn_state_usage *usage = &materials->hooks.items[pipeline / WN_PIPELINE_HOOK].usage;
    const wn_state_set state = wn_state_of(pipeline);
    const bool blended = (pipeline & WN_PIPELINE_BLENDED) != 0;
    const bool skinned =
        blended ? (usage->skinned & state) != 0 : (pipeline & WN_PIPELINE_SKINNED) != 0;
    const wn_variant holes = (pipeline & WN_PIPELINE_ALPHA_TEST ? WN_WITH(ALPHA_TEST) : 0) |
                             (blended ? WN_WITH(BLENDED) : 0);
    const bool both_sides = lit && blended && wn_materials_blend_both_sides(materials);
    return holes | (holes || lit ? variant_of_maps(materials, pipeline, lit) : 0) |
           (both_sides ? WN_WITH(BACKS_FIRST) : 0) | (usage->glossy & state ? 0 : WN_WITH(MATT)) |
           (!(pipeline & WN_PIPELINE_TRIANGLES) ? WN_WITH(QUADS)
            : skinned                           ? WN_WITH(SKINNED)
                                                : 0);
}

static wn_variant placement_of(const wn_program_needs *needs) {
    return needs->double_precision ? WN_WITH(DOUBLE_PRECISION) : 0;
}

static wn_variant sky_of(const wn_program_needs *needs) {
    return needs->environment ? WN_WITH(ENVIRONMENT) : 0;
}

/* Those that meshes can have, in the order of drawing. `list` may be NULL, to count them. */
static size_t list_pipelines(const wn_program_needs *needs, wn_pipeline_programs *list) {
    static const uint32_t kinds[] = {0, WN_PIPELINE_TRIANGLES,
                                     WN_PIPELINE_TRIANGLES | WN_PIPELINE_SKINNED};
    const wn_hooks *hooks = &needs->materials->hooks;
    size_t count = 0;
    for (uint32_t state = 0; state < WN_PIPELINE_STATES; state += 2) {
        for (uint32_t hook = 0; hook < hooks->pool.count; hook++) {
            const wn_state_usage *usage = &hooks->items[hook].usage;
            const wn_state_set of_kind[] = {needs->quads ? usage->used : 0, usage->used,
                                            state & WN_PIPELINE_BLENDED ? 0 : usage->skinned};
            for (size_t kind = 0; kind < WN_COUNT_OF(kinds); kind++) {
                if (list && (of_kind[kind] >> state & 1)) {
                    list[count] = (wn_pipeline_programs){.pipeline = state | kinds[kind] |
                                                                     hook * WN_PIPELINE_HOOK};
                }
                count += of_kind[kind] >> state & 1;
            }
        }
    }
    return count;
}

static wn_result find_pair(wn_context *context, const wn_program_needs *needs, shading how,
                           wn_pipeline_programs *pair) {
    const wn_variant unused = (pair->pipeline & WN_PIPELINE_ALPHA_TEST ? 0 : WN_WITH(MULTISAMPLE)) |
                              (how.fragment == &lit_fragments ? 0 : WN_WITH(BACKS_FIRST));
    const wn_variant variant =
        ~unused & (how.variant | placement_of(needs) |
                   variant_of_pipeline(needs->materials, pair->pipeline,
                                       how.fragment == &lit_fragments ||
                                           how.fragment == &receiver_fragments));
    const bool has_holes = (variant & (WN_WITH(ALPHA_TEST) | WN_WITH(BLENDED))) != 0 ||
                           how.fragment == &counted_fragments;
    if (!has_holes) {
        WN_TRY(
            find(context, &surface_vertices, how.fragment, variant & ~WN_WITH(FADE), &pair->solid));
    }
    if (has_holes || (variant & WN_WITH(FADE))) {
        WN_TRY(find(context, &surface_vertices, how.fragment, variant, &pair->discarding));
    }
    return WN_OK;
}

/* `lists` has room. */
static wn_result find_surfaces(wn_context *context, const wn_program_needs *needs, shading how,
                               wn_program_lists *lists, wn_surface_programs *programs) {
    wn_pipeline_programs *list = lists->items + lists->count;
    const size_t possible = list_pipelines(needs, list);
    size_t count = 0;
    for (size_t i = 0; i < possible; i++) {
        if (!(list[i].pipeline & how.left_out)) {
            list[count] = list[i];
            WN_TRY(find_pair(context, needs, how, &list[count++]));
        }
    }
    lists->count += count;
    *programs = (wn_surface_programs){list, count};
    return WN_OK;
}

static wn_variant variant_of_light(const wn_frame_settings *settings) {
    const wn_frame_desc *desc = &settings->desc;
    const wn_variant shadows =
        (settings->lighting.sun.shadow_distance > 0 ? WN_WITH(SUN_SHADOWS) : 0) |
        (settings->lighting.lamp.shadow_size > 0 ? WN_WITH(LAMP_SHADOWS) : 0) |
        (settings->lights.shadow_count > 0 ? WN_WITH(LIGHT_SHADOWS) : 0);
    const bool cascades = (shadows & WN_WITH(SUN_SHADOWS)) && settings->lighting.sun.cascades > 1;
    return (desc->sun ? WN_WITH(SUN) : 0) | (desc->lamp ? WN_WITH(LAMP) : 0) |
           (settings->lights.set ? WN_WITH(LIGHTS) : 0) | shadows |
           (cascades ? WN_WITH(CASCADES) : 0) |
           (shadows && (desc->flags & WN_FRAME_SOFT_SHADOWS) ? WN_WITH(SOFT_SHADOWS) : 0);
}

static wn_result find_all_surfaces(wn_context *context, const wn_frame_settings *settings,
                                   const wn_program_needs *needs, wn_program_lists *lists,
                                   wn_frame_programs *programs) {
    const wn_frame_desc *desc = &settings->desc;
    const bool overdraw = (desc->show & WN_SHOW_OVERDRAW) != 0;
    const wn_variant fade = settings->prepare.fade_step > 0 ? WN_WITH(FADE) : 0;
    const wn_variant light = variant_of_light(settings) | sky_of(needs);
    const wn_variant samples = needs->multisampled ? WN_WITH(MULTISAMPLE) : 0;
    const wn_variant identity = wn_frame_has_identities(settings) ? WN_WITH(IDENTITY) : 0;

    const shading lit = {&lit_fragments, fade | light | samples | identity | needs->lights, 0};
    const shading counted = {&unshaded_fragments, fade | WN_WITH(OVERDRAW), 0};
    WN_TRY(find_surfaces(context, needs, overdraw ? counted : lit, lists, &programs->picture));
    if (light & (WN_WITH(SUN_SHADOWS) | WN_WITH(LAMP_SHADOWS) | WN_WITH(LIGHT_SHADOWS))) {
        const shading casters = {&unshaded_fragments, fade,
                                 WN_PIPELINE_BLENDED | WN_PIPELINE_NO_SHADOW};
        WN_TRY(find_surfaces(context, needs, casters, lists, &programs->casters));
    }
    if (wn_frame_finds_receivers(settings)) {
        const wn_variant lookups =
            WN_WITH(SUN) | WN_WITH(SUN_SHADOWS) | WN_WITH(CASCADES) | WN_WITH(SOFT_SHADOWS);
        const shading receivers = {&receiver_fragments, fade | samples | (light & lookups), 0};
        WN_TRY(find_surfaces(context, needs, receivers, lists, &programs->receivers));
    }
    if (overdraw ||
        ((desc->flags & WN_FRAME_DEPTH_PREPASS) && !wn_frame_finds_receivers(settings)) ||
        (desc->observer && (desc->flags & WN_FRAME_OCCLUSION))) {
        /* Overdraw's colours are counts, so its identities come with its depth. */
        const wn_variant named = overdraw ? identity : 0;
        const shading depth = {&unshaded_fragments, fade | samples | named,
                               named ? 0 : WN_PIPELINE_BLENDED};
        WN_TRY(find_surfaces(context, needs, depth, lists, &programs->depth));
    }
    if (desc->flags & WN_FRAME_PIXEL_STATS) {
        const shading by_model = {&counted_fragments, fade, 0};
        WN_TRY(find_surfaces(context, needs, by_model, lists, &programs->pixel_stats));
    }
    const shading pick = {&unshaded_fragments, fade | WN_WITH(PICK), 0};
    return needs->picking ? find_surfaces(context, needs, pick, lists, &programs->pick) : WN_OK;
}

wn_result wn_frame_programs_find(wn_context *context, const wn_frame_settings *settings,
                                 const wn_program_needs *needs, wn_program_lists *lists,
                                 wn_frame_programs *programs) {
    const wn_frame_desc *desc = &settings->desc;
    const bool overdraw = (desc->show & WN_SHOW_OVERDRAW) != 0;
    *programs = (wn_frame_programs){0};
    lists->count = 0;
    WN_TRY(WN_ARRAY_RESERVE(&context->heap, *lists, SHADINGS * list_pipelines(needs, NULL)));
    WN_TRY(find_all_surfaces(context, settings, needs, lists, programs));
    if (desc->show & WN_SHOW_BOUNDS) {
        WN_TRY(find(context, &sphere_vertices, &line_fragments, placement_of(needs),
                    &programs->spheres));
    }
    if (desc->show & (WN_SHOW_CLUSTERS | WN_SHOW_FRUSTUM)) {
        WN_TRY(find(context, &box_vertices, &line_fragments, 0, &programs->boxes));
    }
    if (!overdraw && !(desc->flags & WN_FRAME_KEEP)) {
        const bool clouds = settings->lighting.sky.clouds > 0 && !needs->environment;
        WN_TRY(find(context, &screen_vertices, &sky_fragments,
                    clouds ? WN_WITH(CLOUDS) : sky_of(needs), &programs->sky));
    }
    const wn_variant samples = needs->multisampled ? WN_WITH(MULTISAMPLE) : 0;
    if (wn_frame_may_scale(settings)) {
        WN_TRY(find(context, &screen_vertices, &upscale_fragments, samples, &programs->upscale));
    }
    const wn_variant present = samples | (desc->flags & WN_FRAME_LINEAR ? WN_WITH(LINEAR) : 0) |
                               (overdraw ? WN_WITH(OVERDRAW) : 0) |
                               (desc->outline_count > 0 ? WN_WITH(OUTLINES) : 0);
    return find(context, &screen_vertices, &present_fragments, present, &programs->present);
}

/* Measures frames for the overlay, and lets the governor hold them within the budget. */
#include <stdio.h>
#include <string.h>

#include "app/app_internal.h"
#include "common/clock.h"

/* Figures follow over about a third of a second, so that they can be read. */
static float smoothed(float shown, float measured, float step) {
    return shown > 0 ? glm_lerpc(shown, measured, 3 * step) : measured;
}

static void time_frame(demo_pacing *pacing, float step) {
    double now = demo_seconds();
    if (pacing->last_frame_at > 0)
        pacing->frame_ms =
            smoothed(pacing->frame_ms, (float)(1e3 * (now - pacing->last_frame_at)), step);
    pacing->last_frame_at = now;
}

static float scope_ms(const wn_profile *profile, const char *name) {
    for (uint32_t i = 0; i < profile->total_count; i++) {
        if (strcmp(profile->totals[i].name, name) == 0)
            return (float)profile->totals[i].gpu_ns * 1e-6f;
    }
    return 0;
}

/* A scope keeps its row once it has one, since some run only now and then. */
static void list_scope(demo_pacing *pacing, const char *name) {
    for (uint32_t i = 0; i < pacing->scope_count; i++) {
        if (strcmp(pacing->scopes[i].name, name) == 0)
            return;
    }
    if (pacing->scope_count < DEMO_MAX_SCOPES)
        (void)snprintf(pacing->scopes[pacing->scope_count++].name, WN_PROFILE_NAME_SIZE, "%s",
                       name);
}

static void record_profile(demo_pacing *pacing, const wn_profile *profile, float step) {
    pacing->profiled_frame = profile->frame;
    pacing->gpu_ms[pacing->gpu_samples++ % DEMO_HISTORY] = (float)profile->gpu_ns * 1e-6f;
    for (uint32_t i = 0; i < profile->total_count; i++)
        list_scope(pacing, profile->totals[i].name);
    for (uint32_t i = 0; i < pacing->scope_count; i++)
        pacing->scopes[i].ms =
            smoothed(pacing->scopes[i].ms, scope_ms(profile, pacing->scopes[i].name), step);
}

static bool govern(demo_app *app, const wn_profile *profile) {
    demo_pacing *pacing = &app->parts->pacing;
    if (!pacing->governor) {
        /* A machine that cannot meet the budget at all should still show a scene. */
        bool low = app->settings.detail == DEMO_DETAIL_LOW;
        wn_governor_desc desc = {.struct_size = sizeof desc,
                                 .budget_ms = (float)app->settings.budget_ms,
                                 .min_lod_scale = low ? 0.6f : 0.25f,
                                 .min_triangles = 200000,
                                 .min_render_scale = 0.5f,
                                 .min_shadow_scale = 0.25f};
        DEMO_TRY(&app->error, wn_governor_create(&desc, &pacing->governor));
    }
    /* A lamp's shadows have no reach to shorten, so without the sun's they count as drawing. */
    float shadow_ms = scope_ms(profile, "shadows");
    float sun_ms = app->sun.struct_size && app->sun.shadow_distance > 0 ? shadow_ms : 0;
    wn_governor_sample sample = {.struct_size = sizeof sample,
                                 .triangles = pacing->stats.triangles,
                                 .gpu_ms = (float)profile->gpu_ns * 1e-6f,
                                 .age = profile->age,
                                 .pixels = (uint64_t)app->settings.size[0] * app->settings.size[1],
                                 .drawing_ms = scope_ms(profile, "drawing") + (shadow_ms - sun_ms),
                                 .shadow_ms = sun_ms};
    /* The first frames compile kernels, and say nothing about the load. */
    bool measured = profile->frame > 3;
    DEMO_TRY(&app->error,
             wn_governor_update(pacing->governor, measured ? &sample : NULL, &pacing->governed));
    app->render_scale = pacing->governed.render_scale;
    app->shadow_scale = pacing->governed.shadow_scale;
    return true;
}

bool demo_pacing_update(demo_app *app) {
    demo_pacing *pacing = &app->parts->pacing;
    bool governed = demo_app_is_on(app, "governor");
    bool profiling = governed || demo_app_is_on(app, "overlay");
    if (profiling != pacing->profiling)
        DEMO_TRY(&app->error, wn_profiler_enable(app->context, profiling));
    pacing->profiling = profiling;

    time_frame(pacing, app->step);
    if (!demo_app_stats(app, false, &pacing->stats))
        return false;

    wn_profile profile = {.struct_size = sizeof profile};
    if (profiling)
        DEMO_TRY(&app->error, wn_profiler_read(app->context, false, &profile));
    if (profile.frame > 1 && profile.frame != pacing->profiled_frame)
        record_profile(pacing, &profile, app->step);

    /* Only the governor's settings have scales. While it stays off, the app's are not ours. */
    if (pacing->governed.render_scale > 0)
        app->render_scale = app->shadow_scale = 1;
    pacing->governed =
        (wn_governor_settings){.struct_size = sizeof pacing->governed, .lod_scale = 1};
    if (governed && !govern(app, &profile))
        return false;
    app->slice_ms = pacing->governed.slice_ms;
    return true;
}

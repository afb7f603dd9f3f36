#include "governor/simulation.h"

#include <math.h>

#include "support/fixture.h"
#include "support/gaussian.h"

void start(simulation *s) {
    if (s->desc.min_render_scale == 0.0f) {
        s->desc = (wn_governor_desc){.min_render_scale = 0.5f, .min_shadow_scale = 0.25f};
    }
    s->desc.struct_size = sizeof s->desc;
    s->desc.budget_ms = (float)budget_ms;
    s->triangle_count = s->triangle_count > 0.0 ? s->triangle_count : 1e6;
    s->reach_exponent = s->reach_exponent > 0.0 ? s->reach_exponent : 1.0;
    assert_ok(wn_governor_create(&s->desc, &s->governor));
    s->settings = (wn_governor_settings){sizeof s->settings, .lod_scale = 1.0f,
                                         .render_scale = 1.0f, .shadow_scale = 1.0f};
}

static double noise_factor(simulation *s) {
    return exp(s->noise * gaussian(&s->random));
}

double play_frame(simulation *s) {
    const wn_governor_sample *late =
        s->frame > s->lag ? &s->samples[(s->frame - 1 - s->lag) % (MAX_LAG + 1)] : NULL;
    assert_ok(wn_governor_update(s->governor, late, &s->settings));

    const double size = (double)s->settings.render_scale;
    const double detail = s->has_no_levels ? 1.0 : pow((double)s->settings.lod_scale, 1.6);
    const double cap = (double)s->settings.max_triangles / s->triangle_count;
    const double share = cap > 0.0 ? fmin(detail, cap) : detail;
    const double drawing = s->ms.fixed_drawing + s->ms.pixels * size * size +
                           s->ms.triangles * share + (size < 1.0 ? s->ms.upscaling : 0.0);
    /* Half of the casters' time goes by their levels. */
    const double shadows =
        s->ms.fixed_shadows + s->ms.shadows * (1.0 + detail) / 2.0 *
                                  pow((double)s->settings.shadow_scale, s->reach_exponent);

    const double rest = s->ms.fixed + s->ms.streaming * (double)s->settings.slice_ms;
    const bool hitch = s->hitch_period > 0 && s->frame % s->hitch_period == s->hitch_period - 1;
    const double drawing_ms = drawing * noise_factor(s) * (hitch ? 10.0 : 1.0);
    const double shadow_ms = shadows * noise_factor(s);
    s->samples[s->frame++ % (MAX_LAG + 1)] =
        (wn_governor_sample){.struct_size = sizeof(wn_governor_sample),
                             .triangles = (uint64_t)(share * s->triangle_count),
                             .gpu_ms = (float)(drawing_ms + shadow_ms + rest * noise_factor(s)),
                             .age = s->lag,
                             .pixels = (uint64_t)1920 * 1080,
                             .drawing_ms = (float)drawing_ms,
                             .shadow_ms = (float)shadow_ms};
    return drawing + shadows + rest;
}

double position_of(const wn_governor_settings *settings, int lever) {
    const float scales[] = {settings->render_scale, settings->shadow_scale, settings->lod_scale};
    return (double)scales[lever];
}

outcome no_outcome(void) {
    return (outcome){.least_ms = INFINITY, .levers = {{.least = 1}, {.least = 1}, {.least = 1}}};
}

void play_into(simulation *s, uint32_t frames, outcome *result) {
    for (uint32_t i = 0; i < frames; i++) {
        const wn_governor_settings before = s->settings;
        const double ms = result->last_ms = play_frame(s);
        result->least_ms = fmin(result->least_ms, ms);
        result->most_ms = fmax(result->most_ms, ms);
        result->frames_over += ms > budget_ms;
        result->frames_capped += s->settings.max_triangles > 0;
        for (int k = 0; k < LEVERS; k++) {
            const double now = position_of(&s->settings, k),
                         step = now / position_of(&before, k) - 1;
            result->levers[k].least = fmin(result->levers[k].least, now);
            result->levers[k].largest_step = fmax(result->levers[k].largest_step, fabs(step));
            result->levers[k].changes += step != 0.0;
            result->levers[k].reversals += step * result->levers[k].direction < 0.0;
            result->levers[k].direction = step != 0.0 ? step : result->levers[k].direction;
        }
    }
}

outcome play(simulation *s, uint32_t frames) {
    outcome result = no_outcome();
    play_into(s, frames, &result);
    return result;
}

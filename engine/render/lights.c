#include "render/lights.h"

wn_result wn_render_lights_compile(wn_context *context, const wn_frame_settings *settings) {
    (void)context;
    (void)settings;
    return WN_OK;
}

wn_result wn_render_lights_reserve(wn_context *context, wn_render_lights *lights,
                                   const wn_frame_settings *settings, wn_lights_plan *plan) {
    (void)context;
    (void)lights;
    (void)settings;
    (void)plan;
    return WN_OK;
}

wn_result wn_render_lights_bin(wn_context *context, wn_render_lights *lights,
                               const wn_frame_settings *settings, wn_lights_plan *plan) {
    (void)context;
    (void)lights;
    (void)settings;
    (void)plan;
    return WN_OK;
}

void wn_render_lights_bind(wn_context *context, const wn_lights_plan *plan) {
    (void)context;
    (void)plan;
}

void wn_render_lights_destroy(wn_context *context, wn_render_lights *lights) {
    (void)context;
    (void)lights;
}

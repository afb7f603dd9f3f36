#include "render/light_shadows.h"

wn_result wn_light_shadows_compile(wn_context *context, wn_light_shadows *shadows,
                                   const wn_frame_settings *settings) {
    (void)context;
    (void)shadows;
    (void)settings;
    return WN_OK;
}

wn_result wn_light_shadows_reserve(wn_context *context, wn_raster *raster, wn_targets *targets,
                                   wn_light_shadows *shadows, const wn_frame_settings *settings,
                                   wn_light_shadows_plan *plan) {
    (void)context;
    (void)raster;
    (void)targets;
    (void)shadows;
    (void)settings;
    (void)plan;
    return WN_OK;
}

wn_result wn_light_shadows_choose(wn_context *context, const wn_frame_settings *settings,
                                  const wn_lights_plan *lights, wn_light_shadows_plan *plan) {
    (void)context;
    (void)settings;
    (void)lights;
    (void)plan;
    return WN_OK;
}

size_t wn_light_shadows_requests(const wn_light_shadows_plan *plan, wn_view_request *requests) {
    (void)plan;
    (void)requests;
    return 0;
}

wn_result wn_light_shadows_draw(wn_encoder *encoder, const wn_light_shadows_plan *plan,
                                const wn_surface_programs *casters, GLuint sampler) {
    (void)encoder;
    (void)plan;
    (void)casters;
    (void)sampler;
    return WN_OK;
}

void wn_light_shadows_bind(wn_context *context, const wn_light_shadows_plan *plan) {
    (void)context;
    (void)plan;
}

void wn_light_shadows_commit(wn_light_shadows *shadows, const wn_light_shadows_plan *plan,
                             uint64_t frame) {
    (void)shadows;
    (void)plan;
    (void)frame;
}

void wn_light_shadows_roll_back(wn_light_shadows *shadows, const wn_light_shadows_plan *plan) {
    (void)shadows;
    (void)plan;
}

void wn_light_shadows_destroy(wn_context *context, wn_light_shadows *shadows) {
    (void)context;
    (void)shadows;
}

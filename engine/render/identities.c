#include "render/identities.h"

wn_result wn_identities_compile(wn_context *context, const wn_frame_settings *settings,
                                bool multisampled) {
    (void)context;
    (void)settings;
    (void)multisampled;
    return WN_OK;
}

wn_result wn_identities_reserve(wn_context *context, wn_raster *raster, wn_targets *targets,
                                const wn_frame_settings *settings, wn_target *picture,
                                wn_identities_plan *plan) {
    (void)context;
    (void)raster;
    (void)targets;
    (void)settings;
    (void)picture;
    (void)plan;
    return WN_OK;
}

void wn_identities_begin(wn_encoder *encoder, const wn_identities_plan *plan) {
    (void)encoder;
    (void)plan;
}

void wn_identities_write(wn_encoder *encoder, const wn_identities_plan *plan, bool on) {
    (void)encoder;
    (void)plan;
    (void)on;
}

void wn_identities_finish(wn_encoder *encoder, const wn_identities_plan *plan,
                          const wn_frame_settings *settings, const wn_host_framebuffer *host,
                          const wn_targets *targets) {
    (void)encoder;
    (void)plan;
    (void)settings;
    (void)host;
    (void)targets;
}

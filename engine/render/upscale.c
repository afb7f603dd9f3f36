#include "render/upscale.h"

wn_result wn_upscaler_reserve(wn_context *context, wn_raster *raster, wn_targets *targets,
                              wn_image_shape picture, wn_upscaler *upscaler) {
    upscaler->nearest = targets->picture_sampler;
    upscaler->bilinear = targets->upscale_sampler;
    return wn_scratch_reserve(context, raster, targets, picture, &upscaler->scratch);
}

static void bind(wn_encoder *encoder, GLuint unit, const wn_image *image, GLuint sampler) {
    wn_bind_texture(encoder->context, unit, image->shape.target, image->name, sampler);
}

/* Samples are resolved and tone-mapped first, at the small size. That is the cheaper order, and a
 * filter over unlimited light would leave bright edges jagged. */
void wn_upscale_to_host(wn_encoder *encoder, const wn_upscaler *upscaler,
                        const wn_host_framebuffer *host, const wn_target *picture,
                        const wn_frame_settings *settings, const wn_frame_programs *programs) {
    wn_encoder_set_viewport(encoder, upscaler->scratch.framebuffers[0], 0, 0, settings->drawn_width,
                            settings->drawn_height);
    wn_raster_enable(&encoder->raster, GL_DEPTH_TEST, false);
    wn_raster_blend(&encoder->raster, GL_ZERO);
    bind(encoder, WN_UNIT_PICTURE, &picture->color, upscaler->nearest);
    wn_draw_screen(encoder, programs->present);

    wn_encoder_set_viewport(encoder, host->name, host->x, host->y, picture->color.shape.width,
                            picture->color.shape.height);
    wn_raster_enable(&encoder->raster, GL_DEPTH_TEST, true);
    encoder->raster.wanted.depth_func = GL_ALWAYS;
    encoder->raster.wanted.depth_mask = GL_TRUE;
    bind(encoder, WN_UNIT_PICTURE, &upscaler->scratch.color, upscaler->bilinear);
    bind(encoder, WN_UNIT_PICTURE_DEPTH, &picture->depth, upscaler->nearest);
    wn_draw_screen(encoder, programs->upscale);
}

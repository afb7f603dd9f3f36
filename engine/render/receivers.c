#include "render/receivers.h"

#include "base/numbers.h"
#include "view/internal.h"

#include "embedded/render/receivers.comp.h"

static const wn_kernel mark_kernel = WN_KERNEL(render_receivers_comp);

wn_result wn_receivers_compile(wn_context *context, bool multisampled) {
    WN_TRY(wn_receiver_maps_compile(context));
    return wn_kernel_compile(context, &mark_kernel, multisampled ? WN_WITH(MULTISAMPLE) : 0);
}

/* A pixel can have any number of these, so their fragments mark the maps themselves. */
static wn_result mark_blended(wn_encoder *encoder, const wn_view *view,
                              const wn_surface_programs *programs, wn_range maps) {
    wn_context *context = encoder->context;
    wn_bind_storage(context, wn_spare_binding(context, WN_RECEIVERS_SPARE), &maps, 1);
    encoder->raster.wanted.depth_mask = GL_FALSE;
    wn_raster_write_color(&encoder->raster, 0, false);
    for (size_t i = 0; i < programs->count; i++) {
        if (wn_is_in_pass(programs->all[i].pipeline, WN_PASS_BLENDED)) {
            const wn_surface_programs one = {&programs->all[i], 1};
            wn_barrier(context, GL_SHADER_STORAGE_BARRIER_BIT);
            WN_TRY(wn_draw_pass(encoder, view, &one, WN_PASS_BLENDED));
        }
    }
    wn_raster_write_color(&encoder->raster, 0, true);
    return WN_OK;
}

static wn_result mark_opaque(wn_encoder *encoder, const wn_frame_settings *settings,
                             const wn_receivers_source *source, wn_range maps) {
    enum { GROUP_PIXELS = WN_RECEIVER_TILE * WN_RECEIVER_GROUP };
    const wn_image_shape *shape = &source->lookups->shape;
    const uint32_t columns = (uint32_t)wn_divide_up(settings->drawn_width, GROUP_PIXELS);
    const uint32_t params[4] = {settings->drawn_width, settings->drawn_height, columns,
                                shape->samples};
    const wn_launch launch = {
        .kernel = &mark_kernel,
        .variant = shape->samples > 1 ? WN_WITH(MULTISAMPLE) : 0,
        .buffers = {{"Maps", maps}},
        WN_PARAMS(params),
        .groups = columns * wn_divide_up(settings->drawn_height, GROUP_PIXELS),
    };
    /* OpenGL does not say what is read from an image of the bound framebuffer. */
    wn_raster_bind_framebuffer(&encoder->raster, source->other_framebuffer);
    wn_bind_texture(encoder->context, WN_UNIT_PICTURE, shape->target, source->lookups->name,
                    source->sampler);
    return wn_run(encoder->context, &launch);
}

wn_result wn_receivers_prepare_cascades(wn_encoder *encoder, const wn_frame_settings *settings,
                                        const wn_receivers_source *source,
                                        const wn_shadows *shadows) {
    const wn_range maps = wn_whole(shadows->receiver_maps);
    wn_scope_begin(encoder->context, "receivers");
    wn_fill(encoder->context, maps, 0);
    WN_TRY(mark_blended(encoder, settings->desc.view, source->programs, maps));
    WN_TRY(mark_opaque(encoder, settings, source, maps));
    wn_scope_end(encoder->context);

    const uint32_t cascades = settings->lighting.sun.cascades;
    wn_view_request requests[WN_MAX_SHADOW_FACES];
    wn_shadows_requests(shadows, requests);
    WN_TRY(wn_views_finish(cascades, requests + shadows->faces.count - cascades,
                           shadows->receiver_maps));
    wn_encoder_bind_resources(encoder);
    return WN_OK;
}

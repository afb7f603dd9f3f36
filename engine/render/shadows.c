#include "render/shadows.h"

wn_result wn_shadows_reserve_maps(wn_context *context, wn_raster *raster, wn_targets *targets,
                                  const wn_lighting *lighting, wn_shadows *shadows) {
    const wn_sun *sun = &lighting->sun;
    const wn_lamp *lamp = &lighting->lamp;
    if (sun->shadow_distance > 0) {
        const wn_image_shape shape = {GL_TEXTURE_2D_ARRAY,     GL_DEPTH_COMPONENT16,
                                      sun->shadow_size,        sun->shadow_size,
                                      .layers = sun->cascades, .samples = 1};
        WN_TRY(wn_target_reserve(context, raster, targets, shape, "winnow sun shadows",
                                 &shadows->sun));
    }
    if (lamp->shadow_size > 0) {
        const wn_image_shape shape = {GL_TEXTURE_CUBE_MAP, GL_DEPTH_COMPONENT32F, lamp->shadow_size,
                                      lamp->shadow_size,   .layers = 1,           .samples = 1};
        WN_TRY(wn_target_reserve(context, raster, targets, shape, "winnow lamp shadows",
                                 &shadows->lamp));
    }
    return WN_OK;
}

void wn_shadows_requests(const wn_shadows *shadows, wn_view_request *requests) {
    for (uint32_t i = 0; i < shadows->faces.count; i++) {
        const wn_shadow_face *face = &shadows->faces.all[i];
        requests[i] = (wn_view_request){shadows->views[i], &face->camera, &face->prepare};
    }
}

static GLuint framebuffer_of(const wn_shadows *shadows, const wn_shadow_face *face) {
    return face->number < WN_MAX_CASCADES
               ? shadows->sun.framebuffers[face->number]
               : shadows->lamp.framebuffers[face->number - WN_MAX_CASCADES];
}

static void bind_map(wn_context *context, GLuint unit, const wn_image *map, GLuint sampler) {
    if (map->name) {
        wn_bind_texture(context, unit, map->shape.target, map->name, sampler);
    }
}

wn_result wn_shadows_draw(wn_encoder *encoder, const wn_shadows *shadows,
                          const wn_surface_programs *casters, GLuint sampler) {
    if (shadows->faces.count == 0) {
        return WN_OK;
    }
    wn_context *context = encoder->context;
    wn_scope_begin(context, "shadows");
    wn_raster_enable(&encoder->raster, GL_POLYGON_OFFSET_FILL, true);
    for (uint32_t i = 0; i < shadows->faces.count; i++) {
        const wn_shadow_face *face = &shadows->faces.all[i];
        wn_encoder_begin(encoder, &face->viewpoint, framebuffer_of(shadows, face), 0, 0);
        WN_TRY(wn_draw_pass(encoder, shadows->views[i], casters, WN_PASS_MAIN));
    }
    wn_raster_enable(&encoder->raster, GL_POLYGON_OFFSET_FILL, false);
    bind_map(context, WN_UNIT_SUN_SHADOW, &shadows->sun.depth, sampler);
    bind_map(context, WN_UNIT_LAMP_SHADOW, &shadows->lamp.depth, sampler);
    wn_scope_end(context);
    return WN_OK;
}

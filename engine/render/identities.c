#include "render/identities.h"

#include "shaders/render/identity_units.h"

#include "embedded/render/identities.frag.h"

enum { DRAW_BUFFER = 1 }; /* in identity.glsl */

static const wn_shader delivery_fragments = WN_SHADER(render_identities_frag);

static wn_result find_programs(wn_context *context, const wn_frame_settings *settings,
                               bool multisampled, wn_identities_plan *plan) {
    const wn_variant samples = multisampled ? WN_WITH(MULTISAMPLE) : 0;
    WN_TRY(wn_outlines_compile(context, &settings->desc, samples, &plan->outlines));
    return settings->desc.identity_texture
               ? wn_screen_program_find(context, &delivery_fragments, samples, &plan->delivery)
               : WN_OK;
}

wn_result wn_identities_compile(wn_context *context, const wn_frame_settings *settings,
                                bool multisampled) {
    return find_programs(context, settings, multisampled, &(wn_identities_plan){0});
}

static GLint ask(const GladGLContext *gl, GLuint texture, GLenum query) {
    GLint value = 0;
    gl->GetTextureLevelParameteriv(texture, 0, query, &value);
    return value;
}

static wn_result check_texture(wn_context *context, const wn_frame_settings *settings) {
    const GladGLContext *gl = &context->gl;
    const GLuint name = settings->desc.identity_texture;
    WN_TRY(wn_check_device(context));
    WN_CHECK(gl->IsTexture(name), "desc->identity_texture (%u) is not a texture", name);
    WN_CHECK(wn_target_of_texture(context, name) == GL_TEXTURE_2D,
             "desc->identity_texture must be a GL_TEXTURE_2D, even with multisampling");
    const GLint format = ask(gl, name, GL_TEXTURE_INTERNAL_FORMAT);
    WN_CHECK(format == GL_RG32UI, "desc->identity_texture has the format 0x%x, not GL_RG32UI",
             (unsigned)format);
    const GLint width = ask(gl, name, GL_TEXTURE_WIDTH), height = ask(gl, name, GL_TEXTURE_HEIGHT);
    const int64_t right = (int64_t)settings->desc.x + settings->viewer.world.width;
    const int64_t top = (int64_t)settings->desc.y + settings->viewer.world.height;
    WN_CHECK(width >= right && height >= top,
             "desc->identity_texture is %d x %d, and the viewport needs %lld x %lld", width, height,
             (long long)right, (long long)top);
    return WN_OK;
}

wn_result wn_identities_attach(wn_context *context, wn_targets *targets,
                               const wn_frame_settings *settings, wn_target *picture,
                               wn_identities_plan *plan) {
    if (!wn_frame_has_identities(settings)) {
        return WN_OK;
    }
    if (settings->desc.identity_texture) {
        WN_TRY(check_texture(context, settings));
    }
    WN_TRY(find_programs(context, settings, picture->shape.samples > 1, plan));
    WN_TRY(wn_outlines_reserve(context, targets, &settings->desc, picture->shape, &plan->outlines));
    WN_TRY(wn_second_output_reserve(context, targets, picture, GL_RGBA16, "winnow identities",
                                    &plan->plane));
    picture->framebuffers[0] = plan->plane.framebuffers[0];
    plan->sampler = targets->picture_sampler;
    return WN_OK;
}

void wn_identities_write(wn_encoder *encoder, const wn_identities_plan *plan, bool on) {
    if (plan->plane.color.name) {
        wn_raster_write_color(&encoder->raster, DRAW_BUFFER, on);
    }
}

void wn_identities_begin(wn_encoder *encoder, const wn_identities_plan *plan) {
    static const GLfloat nothing[4] = {0};
    if (plan->plane.color.name) {
        wn_identities_write(encoder, plan, true);
        wn_raster_apply(&encoder->raster);
        encoder->context->gl.ClearBufferfv(GL_COLOR, DRAW_BUFFER, nothing);
        wn_identities_write(encoder, plan, false);
    }
}

/* The texture is attached only meanwhile, or it would outlive the host's deleting it. */
static void deliver(wn_encoder *encoder, const wn_identities_plan *plan,
                    const wn_frame_settings *settings) {
    const GladGLContext *gl = &encoder->context->gl;
    const wn_frame_desc *desc = &settings->desc;
    const GLuint framebuffer = plan->plane.framebuffers[1];
    gl->NamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, desc->identity_texture, 0);
    wn_encoder_set_viewport(encoder, framebuffer, desc->x, desc->y, settings->viewer.world.width,
                            settings->viewer.world.height);
    wn_draw_screen(encoder, plan->delivery);
    gl->NamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, 0, 0);
}

void wn_identities_resolve(wn_encoder *encoder, const wn_identities_plan *plan,
                           const wn_frame_settings *settings, GLuint present) {
    const wn_image *image = &plan->plane.color;
    if (!image->name) {
        return;
    }
    wn_raster_enable(&encoder->raster, GL_DEPTH_TEST, false);
    wn_raster_blend(&encoder->raster, GL_ZERO);
    wn_bind_texture(encoder->context, WN_UNIT_IDENTITIES, image->shape.target, image->name,
                    plan->sampler);
    if (settings->desc.identity_texture) {
        deliver(encoder, plan, settings);
    }
    wn_outlines_draw(encoder, &plan->outlines, settings, plan->sampler, present);
}

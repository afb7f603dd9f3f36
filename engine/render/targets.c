#include "render/targets.h"

#include <string.h>

enum { USUAL_TARGETS = 4 };

static bool is_picture(const wn_image_shape *shape) {
    return shape->target == GL_TEXTURE_2D || shape->target == GL_TEXTURE_2D_MULTISAMPLE;
}

static wn_result attach_picture(const GladGLContext *gl, GLuint framebuffer,
                                const wn_target *picture) {
    gl->NamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, picture->color.name, 0);
    gl->NamedFramebufferTexture(framebuffer, GL_DEPTH_ATTACHMENT, picture->depth.name, 0);
    if (gl->CheckNamedFramebufferStatus(framebuffer, GL_DRAW_FRAMEBUFFER) !=
        GL_FRAMEBUFFER_COMPLETE) {
        return WN_FAIL(WN_ERROR_UNSUPPORTED,
                       "the driver cannot draw half floats with depth format 0x%x and %u samples",
                       picture->shape.format, picture->shape.samples);
    }
    return WN_OK;
}

static wn_result create_picture(wn_context *context, wn_target *target, wn_image_shape depth,
                                const char *label) {
    wn_image_shape color = depth;
    color.format = GL_RGBA16F;
    WN_TRY(wn_image_reserve(context, &target->color, color, label));
    WN_TRY(wn_image_reserve(context, &target->depth, depth, "winnow depth"));
    WN_TRY(wn_framebuffer_create(context, label, &target->framebuffers[0]));
    return attach_picture(&context->gl, target->framebuffers[0], target);
}

static wn_result create_shadow_map(wn_context *context, wn_raster *raster, wn_target *target,
                                   wn_image_shape depth, const char *label) {
    WN_TRY(wn_image_reserve(context, &target->depth, depth, label));
    const GladGLContext *gl = &context->gl;
    const bool cube = depth.target == GL_TEXTURE_CUBE_MAP;
    for (uint32_t layer = 0; layer < (cube ? WN_MAX_TARGET_LAYERS : depth.layers); layer++) {
        WN_TRY(wn_framebuffer_create(context, label, &target->framebuffers[layer]));
        const GLuint framebuffer = target->framebuffers[layer];
        gl->NamedFramebufferDrawBuffer(framebuffer, GL_NONE);
        if (cube) { /* Some Windows drivers do not take a cube's side as a layer. */
            wn_raster_bind_framebuffer(raster, framebuffer);
            gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT,
                                     GL_TEXTURE_CUBE_MAP_POSITIVE_X + layer, target->depth.name, 0);
        } else {
            gl->NamedFramebufferTextureLayer(framebuffer, GL_DEPTH_ATTACHMENT, target->depth.name,
                                             0, (GLint)layer);
        }
    }
    return WN_OK;
}

static bool matches(const wn_target *target, const wn_image_shape *b, const char *label) {
    const wn_image_shape *a = &target->shape;
    return a->target == b->target && a->format == b->format && a->width == b->width &&
           a->height == b->height && a->layers == b->layers && a->samples == b->samples &&
           strcmp(target->label, label) == 0;
}

/* One that is not held yet has no framebuffer. If it is left half made, rolling back destroys it.
 */
static wn_result hold(wn_context *context, wn_targets *targets, wn_image_shape shape,
                      const char *label, wn_target **held) {
    size_t i = 0;
    while (i < targets->held.count && !matches(&targets->held.items[i], &shape, label)) {
        i++;
    }
    if (i == targets->held.count) {
        WN_TRY(WN_ARRAY_RESERVE(&context->heap, targets->held, i + 1));
        targets->held.items[targets->held.count++] = (wn_target){.label = label, .shape = shape};
    }
    *held = &targets->held.items[i];
    (*held)->reserved = true;
    return WN_OK;
}

wn_result wn_target_reserve(wn_context *context, wn_raster *raster, wn_targets *targets,
                            wn_image_shape depth, const char *label, wn_target *target) {
    wn_target *held = NULL;
    WN_TRY(hold(context, targets, depth, label, &held));
    if (!held->framebuffers[0]) {
        WN_TRY(is_picture(&depth) ? create_picture(context, held, depth, label)
                                  : create_shadow_map(context, raster, held, depth, label));
    }
    *target = *held;
    return WN_OK;
}

static wn_image_shape with_one_sample(wn_image_shape shape) {
    shape.target = GL_TEXTURE_2D;
    shape.samples = 1;
    return shape;
}

wn_result wn_scratch_reserve(wn_context *context, wn_raster *raster, wn_targets *targets,
                             wn_image_shape picture, wn_target *target) {
    return wn_target_reserve(context, raster, targets, with_one_sample(picture), "winnow scratch",
                             target);
}

static wn_result create_plane(wn_context *context, wn_target *plane, GLenum format,
                              GLenum attachment) {
    wn_image_shape shape = plane->shape;
    shape.format = format;
    WN_TRY(wn_image_reserve(context, &plane->color, shape, plane->label));
    WN_TRY(wn_framebuffer_create(context, plane->label, &plane->framebuffers[0]));
    context->gl.NamedFramebufferTexture(plane->framebuffers[0], attachment, plane->color.name, 0);
    return WN_OK;
}

wn_result wn_plane_reserve(wn_context *context, wn_targets *targets, wn_image_shape picture,
                           GLenum format, const char *label, wn_target *plane) {
    wn_target *held = NULL;
    WN_TRY(hold(context, targets, with_one_sample(picture), label, &held));
    if (!held->framebuffers[0]) {
        WN_TRY(create_plane(context, held, format, GL_COLOR_ATTACHMENT0));
    }
    *plane = *held;
    return WN_OK;
}

/* It is reserved only with its picture, and so is never given back later than that. */
wn_result wn_second_output_reserve(wn_context *context, wn_targets *targets,
                                   const wn_target *picture, GLenum format, const char *label,
                                   wn_target *plane) {
    static const GLenum buffers[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    wn_target *held = NULL;
    WN_TRY(hold(context, targets, picture->shape, label, &held));
    if (!held->framebuffers[0]) {
        WN_TRY(create_plane(context, held, format, buffers[1]));
        WN_TRY(wn_framebuffer_create(context, label, &held->framebuffers[1]));
        context->gl.NamedFramebufferDrawBuffers(held->framebuffers[0], 2, buffers);
        WN_TRY(attach_picture(&context->gl, held->framebuffers[0], picture));
    }
    *plane = *held;
    return WN_OK;
}

/* The last target takes its place. */
static void give_back(wn_context *context, wn_targets *targets, size_t index) {
    wn_target *target = &targets->held.items[index];
    context->gl.DeleteFramebuffers(WN_MAX_TARGET_LAYERS, target->framebuffers);
    wn_image_destroy(context, &target->color);
    wn_image_destroy(context, &target->depth);
    *target = targets->held.items[--targets->held.count];
}

/* A new target drives out those of its kind that are not in recent use, so that a window that is
 * being resized does not pile them up until they are stale. */
void wn_targets_commit(wn_context *context, wn_targets *targets, const wn_frame_clock *clock) {
    bool new_picture = false, new_map = false;
    for (size_t i = 0; i < targets->held.count; i++) {
        wn_target *target = &targets->held.items[i];
        if (target->reserved) {
            *(is_picture(&target->shape) ? &new_picture : &new_map) |= !target->last_frame;
            target->last_frame = clock->frame;
            target->reserved = false;
        }
    }
    for (size_t i = targets->held.count; i-- > 0;) {
        const wn_target *target = &targets->held.items[i];
        const bool has_successor = is_picture(&target->shape) ? new_picture : new_map;
        if (has_successor ? target->last_frame < clock->recent
                          : target->last_frame + WN_STALE_AFTER_FRAMES < clock->frame) {
            give_back(context, targets, i);
        }
    }
}

bool wn_targets_give_back_unreserved(wn_context *context, wn_targets *targets) {
    const size_t before = targets->held.count;
    for (size_t i = before; i-- > 0;) {
        if (!targets->held.items[i].reserved && targets->held.items[i].last_frame > 0) {
            give_back(context, targets, i);
        }
    }
    return targets->held.count < before;
}

void wn_targets_roll_back(wn_context *context, wn_targets *targets) {
    for (size_t i = targets->held.count; i-- > 0;) {
        targets->held.items[i].reserved = false;
        if (targets->held.items[i].last_frame == 0) {
            give_back(context, targets, i);
        }
    }
}

uint64_t wn_targets_bytes(const wn_targets *targets) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < targets->held.count; i++) {
        bytes += targets->held.items[i].color.bytes + targets->held.items[i].depth.bytes;
    }
    return bytes;
}

wn_result wn_targets_create(wn_context *context, wn_targets *targets) {
    WN_TRY(wn_sampler_create(context, "winnow picture", GL_NEAREST, GL_CLAMP_TO_EDGE,
                             &targets->picture_sampler));
    WN_TRY(wn_sampler_create(context, "winnow upscale", GL_LINEAR, GL_CLAMP_TO_EDGE,
                             &targets->upscale_sampler));
    WN_TRY(wn_sampler_create(context, "winnow shadows", GL_LINEAR, GL_CLAMP_TO_EDGE,
                             &targets->shadow_sampler));
    context->gl.SamplerParameteri(targets->shadow_sampler, GL_TEXTURE_COMPARE_MODE,
                                  GL_COMPARE_REF_TO_TEXTURE);
    return WN_ARRAY_RESERVE(&context->heap, targets->held, USUAL_TARGETS);
}

void wn_targets_destroy(wn_context *context, wn_targets *targets) {
    while (targets->held.count > 0) {
        give_back(context, targets, 0);
    }
    WN_ARRAY_FREE(&context->heap, targets->held);
    context->gl.DeleteSamplers(1, &targets->picture_sampler);
    context->gl.DeleteSamplers(1, &targets->upscale_sampler);
    context->gl.DeleteSamplers(1, &targets->shadow_sampler);
}

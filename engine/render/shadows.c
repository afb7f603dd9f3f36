#include "render/shadows.h"

#include "render/renderer.h"

#include <cglm/cglm.h>

/* Each cascade reaches this many times as far as the one before. */
static const float cascade_ratio = 3.5f;
static const float lamp_near_fraction = 1.0f / 512;

typedef struct shadow_face {
    uint32_t index; /* in wn_shadows */
    const wn_image *map;
    uint32_t layer;
    mat4 view, projection;
    uint64_t flags;
    const double *exact_eye; /* for drawing, where the view's floats would round it */
    wn_prepare_desc prepare;
} shadow_face;

typedef struct cascade_box {
    double center[3];
    float half_side;
} cascade_box;

static wn_prepare_desc casters(const wn_frame *frame, uint32_t layers) {
    return (wn_prepare_desc){
        .struct_size = sizeof(wn_prepare_desc),
        .lod_view = frame->desc.view,
        .layers = layers ? layers : frame->prepare.layers,
        .lod_hysteresis = frame->prepare.lod_hysteresis,
        .fade_step = frame->prepare.fade_step,
    };
}

/* To the bound framebuffer. Some Windows drivers do not take a cube's face as a layer. */
static void attach_face(const GladGLContext *gl, const shadow_face *face) {
    if (face->map->shape.target == GL_TEXTURE_CUBE_MAP) {
        gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT,
                                 GL_TEXTURE_CUBE_MAP_POSITIVE_X + face->layer, face->map->name, 0);
    } else {
        gl->FramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, face->map->name, 0,
                                    (GLint)face->layer);
    }
}

static wn_result draw_face(wn_frame *frame, const shadow_face *face) {
    wn_shadows *shadows = &frame->renderer->shadows;
    const uint32_t size = face->map->shape.width;
    const wn_camera camera = {sizeof camera, face->view[0], face->projection[0],
                              size,          size,          face->flags};
    wn_lens lens;
    WN_TRY(wn_lens_from(&camera, &lens));
    for (int i = 0; face->exact_eye && i < 3; i++) {
        lens.world.eye[i] = face->exact_eye[i];
    }
    if (!shadows->views[face->index]) {
        WN_TRY(wn_view_create(frame->renderer->scene, NULL, &shadows->views[face->index]));
    }
    WN_TRY(wn_view_prepare(shadows->views[face->index], &camera, &face->prepare));
    shadows->drawn |= 1u << face->index;

    const wn_surfaces surfaces = {shadows->views[face->index], WN_SHADING_UNSHADED,
                                  .casters_only = true};
    WN_TRY(wn_pass_begin(frame, &lens, shadows->framebuffer, 0, 0));
    attach_face(&frame->context->gl, face);
    wn_pass_clear_depth(frame, &lens);
    return wn_pass_draw(frame, &surfaces, WN_PASS_MAIN);
}

static float cascade_end(const wn_frame *frame, uint32_t cascade) {
    const wn_sun *sun = &frame->lighting.sun;
    if (frame->camera.world.orthographic) {
        return sun->shadow_distance * (float)(cascade + 1) / (float)sun->cascades;
    }
    return sun->shadow_distance / powf(cascade_ratio, (float)(sun->cascades - 1 - cascade));
}

static double along(const float direction[3], const double point[3]) {
    return direction[0] * point[0] + direction[1] * point[1] + direction[2] * point[2];
}

/* A cascade is a cube around a sphere, so it keeps its size as the camera turns, and it moves by
 * whole texels, so its texels stay where they are in the world. */
static cascade_box place_cascade(const wn_frame *frame, uint32_t cascade) {
    const float size = (float)frame->lighting.sun.shadow_size;
    const float start = cascade ? cascade_end(frame, cascade - 1) : 0;
    vec3 from_eye;
    const float radius =
        wn_lens_slice(&frame->camera, start, cascade_end(frame, cascade), from_eye);
    cascade_box box = {.half_side = radius * size / (size - 8)}; /* room to snap and to filter */
    const double texel = 2.0 * box.half_side / size;
    for (int i = 0; i < 3; i++) {
        box.center[i] = frame->camera.world.eye[i] + from_eye[i];
    }
    /* The axes are floats, and not quite orthogonal: the centre is nudged, not rebuilt
     * from them. */
    for (int axis = 0; axis < 3; axis++) {
        const float *direction = frame->light.sun_axes[axis];
        const double place = along(direction, box.center);
        for (int i = 0; i < 3; i++) {
            box.center[i] += direction[i] * (texel * round(place / texel) - place);
        }
    }
    return box;
}

/* From coordinates that run from -1 to 1 in one box to those of another. */
static void map_between(const wn_light_block *light, cascade_box from, cascade_box to,
                        float mapping[4]) {
    for (int axis = 0; axis < 3; axis++) {
        const float *direction = light->sun_axes[axis];
        mapping[axis] =
            (float)((along(direction, from.center) - along(direction, to.center)) / to.half_side);
    }
    mapping[3] = from.half_side / to.half_side;
}

static wn_result draw_cascade(wn_frame *frame, uint32_t cascade, const cascade_box *box) {
    const float half = box->half_side;
    /* Clamping flattens onto the near plane all that lies toward the sun, behind the camera too. */
    shadow_face face = {
        .index = cascade,
        .map = &frame->renderer->shadows.sun,
        .layer = cascade,
        .view = GLM_MAT4_IDENTITY_INIT,
        .flags = WN_DEPTH_CLAMP,
        .exact_eye = box->center,
        .prepare = casters(frame, frame->lighting.sun.shadow_layers),
    };
    for (int row = 0; row < 3; row++) {
        double translation = 0;
        for (int i = 0; i < 3; i++) {
            face.view[i][row] = (row == 2 ? -1.0f : 1.0f) * frame->light.sun_axes[row][i];
            translation -= face.view[i][row] * box->center[i];
        }
        face.view[3][row] = (float)translation;
    }
    glm_ortho(-half, half, -half, half, -half, half, face.projection);
    return draw_face(frame, &face);
}

static wn_result draw_sun(wn_frame *frame) {
    wn_sun *sun = &frame->lighting.sun;
    wn_shadows *shadows = &frame->renderer->shadows;
    const wn_image_shape shape = {GL_TEXTURE_2D_ARRAY, GL_DEPTH_COMPONENT16, sun->shadow_size,
                                  sun->shadow_size, .layers = sun->cascades};
    WN_TRY(wn_image_reserve(frame->context, &shadows->sun, shape, "winnow sun shadows"));

    wn_light_block *light = &frame->light;
    wn_perpendicular(sun->direction, light->sun_axes[0]);
    glm_vec3_cross(sun->direction, light->sun_axes[0], light->sun_axes[1]);
    glm_vec3_negate_to(sun->direction, light->sun_axes[2]);
    /* An observer sees all that the cascades hold, from however far. */
    light->shadow_fade = frame->desc.observer ? 0 : 1 / sun->shadow_distance;
    light->sun_texel = 1 / (float)sun->shadow_size;

    const uint32_t finer_count = sun->cascades - 1;
    const cascade_box origin = {{frame->origin[0], frame->origin[1], frame->origin[2]}, 1};
    const cascade_box last = place_cascade(frame, finer_count);
    for (uint32_t cascade = 0; cascade < finer_count; cascade++) {
        const cascade_box finer = place_cascade(frame, cascade);
        map_between(light, last, finer, light->finer_cascades[cascade]);
        WN_TRY(draw_cascade(frame, cascade, &finer));
    }
    map_between(light, origin, last, light->last_cascade);
    WN_TRY(draw_cascade(frame, finer_count, &last));

    wn_bind_texture(frame->context, WN_UNIT_SUN_SHADOW, shape.target, shadows->sun.name,
                    shadows->sampler);
    frame->switches |=
        WN_WITH_SUN_SHADOWS | (finer_count ? WN_WITH_TWO_CASCADES << (finer_count - 1) : 0);
    return WN_OK;
}

static wn_result draw_lamp_face(wn_frame *frame, uint32_t side) {
    /* As OpenGL lays out a cube map. */
    static const float ups[WN_LAMP_FACES][3] = {{0, -1, 0}, {0, -1, 0}, {0, 0, 1},
                                                {0, 0, -1}, {0, -1, 0}, {0, -1, 0}};
    wn_lamp *lamp = &frame->lighting.lamp;
    shadow_face face = {
        .index = WN_MAX_CASCADES + side,
        .map = &frame->renderer->shadows.lamp,
        .layer = side,
        .prepare = casters(frame, lamp->shadow_layers),
    };
    face.prepare.grid = frame->prepare.grid;

    vec3 forward = {0}, up = {ups[side][0], ups[side][1], ups[side][2]}, offset;
    forward[side / 2] = side % 2 ? -1.0f : 1.0f;
    glm_lookat(GLM_VEC3_ZERO, forward, up, face.view);
    glm_vec3_negate_to(lamp->position, offset);
    glm_translate(face.view, offset);
    glm_perspective(GLM_PI_2f, 1, lamp_near_fraction * lamp->range, lamp->range, face.projection);
    return draw_face(frame, &face);
}

static wn_result draw_lamp(wn_frame *frame) {
    const wn_lamp *lamp = &frame->lighting.lamp;
    wn_shadows *shadows = &frame->renderer->shadows;
    const wn_image_shape shape = {.target = GL_TEXTURE_CUBE_MAP,
                                  .format = GL_DEPTH_COMPONENT32F,
                                  .width = lamp->shadow_size,
                                  .height = lamp->shadow_size};
    WN_TRY(wn_image_reserve(frame->context, &shadows->lamp, shape, "winnow lamp shadows"));

    frame->light.lamp_depth_base = 1 / (1 - lamp_near_fraction);
    frame->light.lamp_depth_scale = -lamp_near_fraction * lamp->range / (1 - lamp_near_fraction);
    frame->light.lamp_texel = 1 / (float)lamp->shadow_size;
    for (uint32_t side = 0; side < WN_LAMP_FACES; side++) {
        WN_TRY(draw_lamp_face(frame, side));
    }
    wn_bind_texture(frame->context, WN_UNIT_LAMP_SHADOW, shape.target, shadows->lamp.name,
                    shadows->sampler);
    frame->switches |= WN_WITH_LAMP_SHADOWS;
    return WN_OK;
}

static wn_result reserve_shadows(wn_context *context, wn_shadows *shadows) {
    if (!shadows->sampler) {
        WN_TRY(wn_sampler_create(context, "winnow shadows", GL_LINEAR, GL_CLAMP_TO_EDGE,
                                 &shadows->sampler));
        context->gl.SamplerParameteri(shadows->sampler, GL_TEXTURE_COMPARE_MODE,
                                      GL_COMPARE_REF_TO_TEXTURE);
    }
    if (!shadows->framebuffer) {
        WN_TRY(wn_framebuffer_create(context, "winnow shadow map", &shadows->framebuffer));
        context->gl.NamedFramebufferDrawBuffer(shadows->framebuffer, GL_NONE);
    }
    return WN_OK;
}

wn_result wn_shadows_draw(wn_frame *frame) {
    wn_context *context = frame->context;
    const bool sun = frame->lighting.sun.shadow_distance > 0;
    const bool lamp = frame->lighting.lamp.shadow_size > 0;
    frame->renderer->shadows.drawn = 0;
    if ((!sun && !lamp) || (frame->desc.show & WN_SHOW_OVERDRAW)) {
        return WN_OK;
    }
    wn_scope_begin(context, "shadows");
    WN_TRY(reserve_shadows(context, &frame->renderer->shadows));
    context->gl.Enable(GL_POLYGON_OFFSET_FILL);
    context->gl.PolygonOffset(1, 2);
    if (sun) {
        WN_TRY(draw_sun(frame));
    }
    if (lamp) {
        WN_TRY(draw_lamp(frame));
    }
    context->gl.Disable(GL_POLYGON_OFFSET_FILL);
    frame->switches |= frame->desc.flags & WN_FRAME_SOFT_SHADOWS ? WN_WITH_SOFT_SHADOWS : 0;
    wn_scope_end(context);
    return WN_OK;
}

void wn_shadows_destroy(wn_context *context, wn_shadows *shadows) {
    context->gl.DeleteFramebuffers(1, &shadows->framebuffer);
    context->gl.DeleteSamplers(1, &shadows->sampler);
    wn_image_destroy(context, &shadows->sun);
    wn_image_destroy(context, &shadows->lamp);
}

static wn_result sum_stats(const wn_shadows *shadows, bool wait, wn_view_stats *stats) {
    WN_TRY(wn_check_output("stats", stats));
    wn_view_stats sum = {0};
    for (uint32_t i = 0; i < WN_SHADOW_VIEWS; i++) {
        if (shadows->drawn >> i & 1) {
            wn_view_stats one = {.struct_size = sizeof one};
            WN_TRY(wn_view_read_stats(shadows->views[i], wait, &one));
            sum.prepare = WN_MAX(sum.prepare, one.prepare);
            sum.triangles += one.triangles;
            sum.gpu_ns += one.gpu_ns;
            sum.listed += one.listed;
        }
    }
    wn_write_output(stats, &sum, sizeof sum);
    return WN_OK;
}

wn_result wn_renderer_read_shadow_stats(wn_renderer *renderer, bool wait, wn_view_stats *stats) {
    WN_REQUIRE(renderer);
    return WN_CALL(renderer->context, sum_stats(&renderer->shadows, wait, stats));
}

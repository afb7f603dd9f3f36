#include "render/surface_shaders.h"

#include <winnow/draw.h>

#include "embedded/render/pixel_stats.frag.h"
#include "embedded/render/receivers.frag.h"
#include "embedded/render/surface.frag.h"
#include "embedded/render/surface.vert.h"
#include "embedded/render/unshaded.frag.h"

static const wn_shader vertices = WN_SHADER(render_surface_vert);
static const wn_shader fragments[WN_SHADINGS] = {
    [WN_SHADING_LIT] = WN_SHADER(render_surface_frag),
    [WN_SHADING_UNSHADED] = WN_SHADER(render_unshaded_frag),
    [WN_SHADING_RECEIVERS] = WN_SHADER(render_receivers_frag),
    [WN_SHADING_COUNTED] = WN_SHADER(render_pixel_stats_frag),
};

wn_program_desc wn_surface_program_desc(const wn_context *context, wn_shading shading,
                                        wn_variant variant) {
    const char *one_object = variant & WN_WITH(BACKS_FIRST) ? "#define WN_INSTANCE_ID 0\n" : NULL;
    return (wn_program_desc){
        .vertex = {&vertices,
                   {{"one object", one_object, true},
                    {"wn_glsl", wn_glsl(context, WN_STAGE_VERTEX), true}}},
        .fragment = {&fragments[shading],
                     {{"bindings", context->binding_glsl, true},
                      {"wn_glsl", wn_glsl(context, WN_STAGE_FRAGMENT), true}}},
        .variant = variant,
    };
}

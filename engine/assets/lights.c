/* A file's point and spot lights, for lights.h. */
#include "assets/parts.h"
#include "base/descriptor.h"

#include <cglm/cglm.h>

static const float faintest = 1.0f / 4096; /* under half the first step of 8-bit sRGB */
static const float brightest = 1e30f, farthest = 1e15f;
static const float narrowest_cone = 1e-3f; /* one of 0 would make a point light */

static wn_result describe(const wn_asset *asset, uint32_t index, const float world[16],
                          wn_light_source *source) {
    const wn_asset_light *light = asset->lights[index];
    WN_CHECK(light->type != WN_ASSET_LIGHT_DIRECTIONAL,
             "light %u ('%s') is directional: make it the frame's sun", index, light->name);
    WN_CHECK(wn_all_finite(world, 16), "light %u ('%s') has a transform that is not finite", index,
             light->name);
    wn_light_source made = {{world[12], world[13], world[14]}, .direction = {0, 0, -1}};
    for (int i = 0; i < 3; i++) {
        made.color[i] = fminf(light->color[i] * light->intensity / GLM_PIf, brightest);
    }
    made.range = isinf(light->range) ? sqrtf(glm_vec3_max(made.color) / faintest) : light->range;
    made.range = fminf(made.range, farthest);
    if (light->type == WN_ASSET_LIGHT_SPOT) {
        (void)wn_normalize((const double[3]){-world[8], -world[9], -world[10]}, made.direction);
        made.inner_cone = light->inner_angle;
        made.outer_cone = fmaxf(light->outer_angle, narrowest_cone);
    }
    *source = made;
    return WN_OK;
}

wn_result wn_asset_light_source(const wn_asset *asset, uint32_t light, const float *world,
                                wn_light_source *source) {
    WN_REQUIRE(asset);
    WN_REQUIRE(source);
    WN_CHECK(light < asset->light_count, "%s: light (%u) is out of range: there are %u", __func__,
             light, asset->light_count);
    return WN_NAMED(describe(
        asset, light, world ? world : asset->nodes[asset->lights[light]->node]->world, source));
}

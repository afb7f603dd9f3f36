#include "render/skinning.h"

#include "animation/internal.h"
#include "render/renderer.h"
#include "shaders/render/blocks.h"

wn_result wn_skinning_require(wn_renderer *renderer) {
    wn_skinning *skinning = &renderer->skinning;
    if (skinning->animator) {
        return WN_OK;
    }
    wn_animator *animator;
    WN_TRY(wn_animator_create(renderer->scene, &animator));
    const wn_result result = wn_animator_adopt(animator, &skinning->texture);
    if (result != WN_OK) {
        wn_animator_destroy(animator);
        return result;
    }
    skinning->animator = animator;
    return wn_animator_set_time(skinning->animator, renderer->time);
}

static wn_result get_animator(wn_renderer *renderer, wn_animator **animator) {
    WN_CHECK_GIVEN(animator);
    WN_TRY(wn_skinning_require(renderer));
    *animator = renderer->skinning.animator;
    return WN_OK;
}

wn_result wn_renderer_animator(wn_renderer *renderer, wn_animator **animator) {
    WN_REQUIRE(renderer);
    return WN_CALL(renderer->context, get_animator(renderer, animator));
}

wn_result wn_skinning_set_time(wn_skinning *skinning, double seconds) {
    return skinning->animator ? wn_animator_set_time(skinning->animator, seconds) : WN_OK;
}

wn_result wn_skinning_place_attached(wn_skinning *skinning) {
    return skinning->animator ? wn_animator_update(skinning->animator) : WN_OK;
}

void wn_skinning_bind(wn_context *context, const wn_skinning *skinning) {
    if (skinning->animator) {
        wn_bind_texture(context, WN_UNIT_ANIMATION, GL_TEXTURE_BUFFER, skinning->texture, 0);
    }
}

wn_result wn_skinning_trim(wn_skinning *skinning) {
    return skinning->animator ? wn_animator_trim(skinning->animator) : WN_OK;
}

void wn_skinning_destroy(wn_skinning *skinning) {
    wn_animator_destroy_adopted(skinning->animator);
}

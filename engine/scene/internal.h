/* What the libraries that build on a scene may ask of it, beyond scene.h. */
#ifndef WN_SCENE_INTERNAL_H
#define WN_SCENE_INTERNAL_H

#include "base/error.h"

#include <winnow/scene.h>

/* The added objects that keep wn_model_destroy from destroying it; 0 for a stale handle. */
WN_INTERNAL uint32_t wn_model_user_count(const wn_scene *scene, wn_model model);

#endif

/* What the libraries that build on a scene may ask of it, beyond scene.h. */
#ifndef WN_SCENE_INTERNAL_H
#define WN_SCENE_INTERNAL_H

#include "base/error.h"

#include <winnow/scene.h>

/* The added objects that keep wn_model_destroy from destroying it; 0 for a stale handle. */
WN_INTERNAL uint32_t wn_model_user_count(const wn_scene *scene, wn_model model);
/* For a kernel, after a prepare: the generation of each model's handle, a uint32 by its index.
 * `count` is the indices that there is room for, and changes only with the models. */
WN_INTERNAL wn_buffer wn_scene_model_generations(const wn_scene *scene, uint32_t *count);
WN_INTERNAL bool wn_scene_has_object(const wn_scene *scene, wn_object object);
/* Removes the added objects that have any of these models. It passes over stale handles. */
WN_INTERNAL wn_result wn_objects_remove_by_model(wn_scene *scene, size_t count,
                                                 const wn_model *models);

#endif

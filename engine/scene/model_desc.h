/* Checking a host's description of a model. */
#ifndef WN_SCENE_MODEL_DESC_H
#define WN_SCENE_MODEL_DESC_H

#include "base/heap.h"
#include "shaders/scene/layout.h"

#include <winnow/scene.h>

typedef WN_ARRAY(float) wn_margins; /* by batch: see margins.h */

/* Fills the record's bounds and levels. More than `mesh_room` meshes are WN_ERROR_LIMIT. */
wn_result wn_model_desc_read(const wn_model_desc *desc, size_t mesh_room, const wn_margins *margins,
                             wn_model_desc *checked, wn_model_record *record);

#endif

/* One view for many shadow maps, of lights that only the GPU knows. A kernel of the caller's
 * describes a cube of six faces around each light, and planes around them all. The view culls by
 * those planes, and its main list is then split into one for each face. */
#ifndef WN_VIEW_FACES_H
#define WN_VIEW_FACES_H

#include "shaders/view/faces.h"
#include "view/internal.h"
#include "view/lists.h"

/* All zero in any other view. */
typedef struct wn_faces {
    wn_faces_desc desc;
    uint32_t chosen; /* the face that draws */
    wn_storage marks, tables, commands;
    WN_ARRAY(wn_face_list) lists; /* of the latest prepare, by rising key */
    wn_face_layout layout;
} wn_faces;

static inline bool wn_has_faces(const wn_faces *faces) {
    return faces->desc.cube_count > 0;
}

/* These do nothing for a view that has no faces. */
wn_result wn_faces_compile(wn_context *context, const wn_faces *faces, wn_variant variant);
wn_result wn_faces_reserve(wn_context *context, wn_faces *faces, const wn_snapshot *scene,
                           const wn_plan *plan);
/* After the camera is uploaded: replaces its planes. */
void wn_faces_set_planes(const wn_job *job, const wn_faces *faces);
/* Two steps, once the lists are written. The second puts the faces' triangles in `report`. */
wn_result wn_faces_mark(const wn_job *job, wn_faces *faces, const wn_lists *lists);
wn_result wn_faces_write(const wn_job *job, const wn_faces *faces, const wn_lists *lists,
                         wn_range report);

/* Gives the memory back. The faces are empty until the next prepare. */
void wn_faces_destroy(wn_context *context, wn_faces *faces);

/* The chosen face's part of a multi-draw of the main pass. */
wn_multi_draw wn_face_draw(const wn_faces *faces, uint32_t batch, bool mirrored, bool fading);

#endif

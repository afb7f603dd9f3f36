/* An OBJ file's statements, checked and written out again in the plainest form. tinyobjloader reads
 * a bad number as 0 and drops a bad face, and it is here that they are refused, by line. */
#ifndef WN_ASSETS_OBJ_STATEMENTS_H
#define WN_ASSETS_OBJ_STATEMENTS_H

#include "assets/loader.h"

typedef struct wn_obj_text {
    char *text; /* in the loader's scratch; a material's name is its index in the loader */
    size_t size;
    /* Of each face in turn. tinyobjloader counts them in eight bits. */
    uint16_t *corner_counts;
    size_t face_count;
    size_t colored_vertices;
} wn_obj_text;

/* It also makes the materials, and reads their libraries. */
wn_result wn_check_obj(wn_loader *loader, wn_bytes file, wn_obj_text *checked);

#endif

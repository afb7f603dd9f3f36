/* Writes small GLB files. JSON is given with ' in place of ". */
#ifndef WINNOW_TESTS_GLB_BUILDER_H
#define WINNOW_TESTS_GLB_BUILDER_H

#include <stddef.h>
#include <stdint.h>

enum { GLB_BYTE = 5120, GLB_UBYTE, GLB_SHORT, GLB_USHORT, GLB_UINT = 5125, GLB_FLOAT };
enum { GLB_ROOM = 16384 };

/* Empty when zeroed. Views and accessors are numbered in the order in which they are added. */
typedef struct glb_builder {
    char views[GLB_ROOM], accessors[GLB_ROOM];
    uint8_t binary[GLB_ROOM], file[4 * GLB_ROOM];
    size_t binary_size, file_size;
    int view_count;
} glb_builder;

/* `more` is "", or further members that each start with a comma. Returns the view's number. */
int glb_view(glb_builder *glb, const void *bytes, size_t size, const char *more);
/* An accessor with a view of its own. */
void glb_accessor(glb_builder *glb, int type, int components, size_t count, const void *items,
                  const char *more);
void glb_accessor_json(glb_builder *glb, const char *json);
/* An accessor whose view has EXT_meshopt_compression. */
void glb_compressed(glb_builder *glb, const char *mode, const char *filter, const void *bytes,
                    size_t size, size_t stride, const char *accessor_members, size_t count);
/* A view that holds a PNG. */
int glb_png(glb_builder *glb, int width, int height, const uint8_t *rgba);
/* Fills `file`, with these members beside the asset, the buffer, the views and the accessors. */
void glb_finish(glb_builder *glb, const char *members);

#define GLB_FLOATS(glb, components, ...)                                                           \
    glb_accessor(glb, GLB_FLOAT, components,                                                       \
                 sizeof((float[]){__VA_ARGS__}) / (sizeof(float) * (components)),                  \
                 (float[]){__VA_ARGS__}, "")

/* Something of all that the reader knows, but for Draco and WebP. */
void glb_sample(glb_builder *glb);
/* Something of all that can move, in three clips: "bend", "travel" and "blink".
 *
 *     0 "stage", turned and doubled         7 "train", which goes a kilometre
 *       1 "hip", a joint                      8 three GPU instances
 *         2 "knee", a joint, bent at rest   9 "door", which a spline turns
 *           3 "sword", mirrored            10 "balloon", of scale 0 at rest
 *           4 "rotor", which spins         11 "rock", which never moves
 *       5 and 6 share a skinned strip, each with a skin of its own
 */
void glb_animated_sample(glb_builder *glb);
extern const char obj_sample[], mtl_sample[];

#endif

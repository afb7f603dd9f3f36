/* The three ways to cull the plain. Each lasts as long as the case, and is NULL on a failure. Its
 * `frame` is a bench_step: it takes the plain's latest changes and fills a draw list for
 * each view. A baseline's `follow` only takes the changes, and may be repeated. */
#ifndef BENCH_CULLERS_H
#define BENCH_CULLERS_H

#include <winnow/draw.h>

#include "plain/listing.h"

/* Winnow. */
typedef struct winnow_culler {
    bench *b;
    plain *world;
    wn_scene *scene;
    wn_view *views[PLAIN_MAX_VIEWS];
    wn_model models[PLAIN_MODELS];
    wn_object *objects; /* by the plain's numbers, if it changes */
    wn_object *movers;
    wn_model *arrival_models;
    uint32_t *numbers; /* by object index, if the plain streams */
} winnow_culler;

winnow_culler *winnow_culler_create(bench *b, wn_context *context, plain *world);
bool winnow_culler_frame(void *user, uint32_t frame);
/* The frame without its changes. */
bool winnow_culler_prepare(winnow_culler *culler);
bool winnow_culler_read(const winnow_culler *culler, uint32_t view, listing *out);

/* One of the plain's models, as Winnow takes it. `desc` points into the rest. */
typedef struct winnow_model {
    wn_model_desc desc;
    wn_lod lods[PLAIN_LEVELS];
    wn_mesh meshes[PLAIN_LEVELS];
} winnow_model;

void winnow_model_describe(const plain *world, uint32_t index, winnow_model *model);

/* What a baseline fills: a command for each bin, and an object index for each instance. */
bool baseline_lists_create(bench *b, const plain *world, wn_draw_list lists[PLAIN_MAX_VIEWS]);

/* The classic form on the GPU: a count pass and a write pass that each test every object. */
typedef struct cull_twice {
    plain *world;
    wn_draw_list lists[PLAIN_MAX_VIEWS];
    GLuint move, count, ranges, write;
    GLuint buffers[8]; /* by binding */
    plain_move_record *mapped_moves;
    plain_rows *arrival_rows;
    vec4 *arrival_spheres;
} cull_twice;

/* `tuned` replaces the usual guard at the top of each pass with one that suits llvmpipe. */
cull_twice *cull_twice_create(bench *b, plain *world, bool tuned);
/* Takes every object anew, in place of changes that it missed. `spheres` are plain_spheres. */
void cull_twice_reload(const cull_twice *culler, vec4 *spheres);
void cull_twice_follow(const cull_twice *culler);
bool cull_twice_frame(void *user, uint32_t frame);

/* One thread of the CPU, and the upload of its lists and of the changed transforms. */
typedef struct cpu_culler {
    plain *world;
    wn_draw_list lists[PLAIN_MAX_VIEWS];
    vec4 *spheres;
    uint32_t *survivors, *survivor_bins, *instances;
    uint32_t in_frustum; /* of the latest view */
    plain_command commands[PLAIN_BINS];
    plain_move_record *moves;
    plain_rows *arrival_rows;
    GLuint move_buffer, arrival_buffer;
} cpu_culler;

cpu_culler *cpu_culler_create(bench *b, plain *world);
void cpu_culler_follow(cpu_culler *culler);
bool cpu_culler_frame(void *user, uint32_t frame);

#endif

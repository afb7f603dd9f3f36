/* The three ways to cull the plain. Each lasts as long as the case, and is NULL on a failure. Its
 * `frame` is a bench_step: it takes the plain's latest moves and fills a draw list for
 * each view. */
#ifndef BENCH_CULLERS_H
#define BENCH_CULLERS_H

#include <winnow/draw.h>

#include "plain/plain.h"

/* Winnow. */
typedef struct winnow_culler {
    bench *b;
    plain *world;
    wn_scene *scene;
    wn_view *views[PLAIN_MAX_VIEWS];
    wn_object *movers;
} winnow_culler;

winnow_culler *winnow_culler_create(bench *b, wn_context *context, plain *world);
bool winnow_culler_frame(void *user, uint32_t frame);
/* The frame without its moves. */
bool winnow_culler_prepare(winnow_culler *culler);
bool winnow_culler_list(const winnow_culler *culler, uint32_t view, wn_draw_list *list);

/* What a baseline fills: a command for each bin, and an object index for each instance. */
bool baseline_lists_create(bench *b, const plain *world, wn_draw_list lists[PLAIN_MAX_VIEWS]);

/* The classic form on the GPU: a count pass and a write pass that each test every object. */
typedef struct cull_twice {
    plain *world;
    wn_draw_list lists[PLAIN_MAX_VIEWS];
    GLuint move, count, ranges, write;
    GLuint buffers[8]; /* by binding */
    plain_move_record *mapped_moves;
} cull_twice;

/* `tuned` replaces the usual guard at the top of each pass with one that suits llvmpipe. */
cull_twice *cull_twice_create(bench *b, plain *world, bool tuned);
bool cull_twice_frame(void *user, uint32_t frame);

/* One thread of the CPU, and the upload of its lists and of the moved transforms. */
typedef struct cpu_culler {
    plain *world;
    wn_draw_list lists[PLAIN_MAX_VIEWS];
    vec4 *spheres;
    uint32_t *survivors, *survivor_bins, *instances;
    plain_command commands[PLAIN_BINS];
    plain_move_record *moves;
    GLuint move_buffer;
} cpu_culler;

cpu_culler *cpu_culler_create(bench *b, plain *world);
bool cpu_culler_frame(void *user, uint32_t frame);

#endif

/* What a benchmark case is written against.
 *
 * A case builds its workload, races Winnow against its rivals, then states what it found:
 *
 *     bool bench_sort(bench *b) {
 *         ...
 *         const bench_rival rivals[] = {{.name = "winnow", .frame = radix, .user = &keys},
 *                                       {.name = "bitonic", .frame = bitonic, .user = &keys}};
 *         bool ok = bench_race(b, &(bench_race_desc){.rivals = rivals, .rival_count = 2});
 *         bench_agree(b, "the same order as qsort", ok && same_order(&keys));
 *         bench_target_faster(b, "bitonic", 6.0);
 *         ...
 *         return ok;
 *     }
 *
 * It is declared in cases.h and listed in cases.c. Strings are copied. The calls that state
 * findings are harmless after a failure, so a case needs only one way out.
 */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include <cJSON.h>
#include <glad/gl.h>
#include <winnow/context.h>

#include "settings.h"

typedef struct bench bench;

/* The workload */

/* A context of the case's own, destroyed after it. OpenGL is current and glad is loaded. */
wn_context *bench_context(const bench *b);
const bench_settings *bench_get_settings(const bench *b);
/* The number of objects, keys or units to use: --objects, or else `usual`. Tests pass about 2,000,
 * so scale every size from this. The report shows the latest answer. */
uint32_t bench_objects(bench *b, uint32_t usual);
/* For a case that settles on another number. */
void bench_state_objects(bench *b, uint32_t objects);
/* The number of frames that a loop of the case's own should run: --frames, or else `usual`. */
uint32_t bench_frames(const bench *b, uint32_t usual);
/* The share of the objects that moves: --moving, or else `usual`. */
double bench_moving_share(const bench *b, double usual);
/* Replaces the usual picture size in `size` if --size was given. */
void bench_size(const bench *b, uint32_t size[2]);
/* Shows what a long step is doing. `total` may be 0. Races report their own progress. */
void bench_progress(bench *b, const char *step, uint32_t done, uint32_t total);

/* Failing. The first cause is the one that is reported, and the program exits with 1. */

/* Returns false. */
bool bench_fail(bench *b, const char *format, ...);
/* True for WN_OK. Otherwise it fails the case with wn_last_error(). */
bool bench_ok(bench *b, wn_result result);
bool bench_failed(const bench *b);

/* Things that last until the case is over. On a failure each fails the case and returns 0. */

void *bench_alloc(bench *b, size_t count, size_t size); /* zeroed */
/* Immutable storage that glNamedBufferSubData may write. `data` may be NULL. */
GLuint bench_buffer(bench *b, size_t bytes, const void *data);
/* Storage in host memory, mapped for writing, persistently and coherently. */
void *bench_mapped_buffer(bench *b, size_t bytes, GLuint *buffer);
/* A compute program from its whole source. */
GLuint bench_kernel(bench *b, const char *name, const char *source);

/* Racing. On hardware a race is run three times, as docs/timing.md describes: idle, queued, and
 * then the subject alone, in flight. Each pass counts its frames from 0, and the last frame of the
 * warm-up may be repeated. So what a case sums or checks in each frame belongs in `after`. */

/* Frames count from 0, warm-up included. False stops the race. */
typedef bool (*bench_step)(void *user, uint32_t frame);

typedef struct bench_rival {
    const char *name;
    bench_step before; /* optional and untimed, as for restoring input that `frame` consumes */
    bench_step frame;  /* timed until the GPU has finished; wn_frame_end is called for it */
    void *user;
    /* Only for a rival with a context of its own, such as an app's: it ends its frames itself. */
    wn_context *context;
    uint32_t every; /* a slow rival runs only each n-th frame, and warms up once; default 1 */
    bool cpu_only;  /* it makes no OpenGL call, so the clock stops when it returns */
    bool cpu_bound; /* a baseline that does its work on the CPU: it runs only in the idle pass */
} bench_rival;

enum { BENCH_MAX_RIVALS = 8 };

typedef struct bench_race_desc {
    /* The first is the case's subject; the others are its baselines. Each frame runs them all, and
     * starts with a different one. */
    const bench_rival *rivals;
    size_t rival_count;
    bench_step before; /* optional and untimed, ahead of all rivals: move the camera here */
    bench_step after;  /* the same after them, in the idle pass only: compare their pictures here */
    void *user;
    uint32_t warm_up; /* default 5; at most --frames */
    uint32_t frames;  /* default 60; --frames replaces it */
    bool profiled;    /* always report the subject's GPU time by stage, not only with --apps */
    /* Optional: a scope whose time is reported apart, and taken out of the subject's. */
    const char *scope_apart;
    /* Optional and untimed, once all rivals' frames are finished, but not in flight: give the
     * frame's changes to those that sat it out. */
    bench_step catch_up;
    bool idle_only; /* for turns that are long runs of frames in flight already */
} bench_race_desc;

/* Once for each case. */
bool bench_race(bench *b, const bench_race_desc *desc);
/* Times the subject alone, as a verdict would, and reports nothing. On hardware there is only the
 * queued pass. If the CPU's median time to submit a frame is over the budget, no frame counts as
 * shorter than that. */
bool bench_probe(bench *b, const bench_race_desc *desc, double *p99_ms);
/* The same for each of `desc->frames` frames, whatever --frames says. It keeps no memory. */
bool bench_time(bench *b, const bench_race_desc *desc, double *ms);
/* In place of a race, for a case that must hold the clock itself. The first series is
 * the subject. */
bool bench_samples(bench *b, const char *name, const double *ms, size_t count);
/* Milliseconds on a steady clock. */
double bench_now_ms(void);

/* These answer from the queued times, where there are any. */

/* The subject's time in each frame, or NULL before the race. */
const double *bench_judged_ms(const bench *b, size_t *count);
/* Of a rival that has raced; NULL names the subject. NaN for an unknown name. */
double bench_median_ms(const bench *b, const char *rival);
double bench_p99_ms(const bench *b, const char *rival);
/* The rival's time over the subject's: the median of that ratio in the frames that both ran. */
double bench_ratio(const bench *b, const char *rival);

/* Findings. A missed target is shown as missed. A disagreement makes the program exit with 1. */

/* The case's entry in the report, for members of its own. */
cJSON *bench_result(bench *b);
/* Replaces the summary that the list of cases gives. */
void bench_state_summary(bench *b, const char *format, ...);
/* Such as ("triangles", 1.2e6, "") or ("memory", 96, "MB"). */
void bench_figure(bench *b, const char *name, double value, const char *unit);
/* Of a figure that was stated, or NaN. A race states the subject's "CPU time", "GPU time",
 * "dispatches", "barriers" and "uploaded" bytes for a median frame, and its "fence waits"
 * in all. */
double bench_figure_value(const bench *b, const char *name);
/* A point on the curve of time against size that is named `curve`. */
void bench_point(bench *b, const char *curve, double objects, double ms);
/* How often the median and the worst frame call an OpenGL function. */
void bench_calls(bench *b, const char *function, uint32_t median, uint32_t worst);
/* A sentence that the reader of the figures needs. Once for each case. */
void bench_note(bench *b, const char *format, ...);
void bench_agree(bench *b, const char *claim, bool holds);
void bench_target_faster(bench *b, const char *rival, double times);
void bench_target_at_most(bench *b, const char *name, double value, double limit, const char *unit);
void bench_target_at_least(bench *b, const char *name, double value, double limit,
                           const char *unit);
/* Holds the case to --budget, or to 6 ms, even when the option is not given. */
void bench_judge_budget(bench *b);
/* Gives this sentence in place of a verdict. With --budget, the program then exits with 1. */
void bench_withhold_verdict(bench *b, const char *format, ...);

#endif

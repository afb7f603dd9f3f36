/* The cases that time the core's frame: culling, levels and the draw lists, with no drawing. */
#include <stdio.h>

#include "cases.h"
#include "plain/contest.h"

enum { STILL_FRAMES = 80, STILL_WARM_UP = 10 };

static const bench_race_desc still_race = {.warm_up = STILL_WARM_UP, .frames = STILL_FRAMES};

static bool report_memory(bench *b, uint32_t objects) {
    wn_context_stats stats = {.struct_size = sizeof stats};
    if (!bench_ok(b, wn_context_read_stats(bench_context(b), &stats)))
        return false;
    bench_target_at_most(b, "GPU memory for an object", (double)stats.gpu_bytes / objects, 160,
                         "bytes");
    bench_target_at_most(b, "host memory for an object", (double)stats.host_bytes / objects, 32,
                         "bytes");
    return true;
}

bool bench_ground(bench *b) {
    contest c;
    contest_desc desc = {.plain.objects = bench_objects(b, PLAIN_USUAL_OBJECTS)};
    if (!contest_create(b, &desc, &c) || !contest_run(&c, still_race, NULL))
        return false;
    bench_target_faster(b, "cull-twice", 10.0);
    bench_target_at_most(b, "dispatches", bench_figure_value(b, "dispatches"), 5, "");
    return report_memory(b, desc.plain.objects);
}

bool bench_overview(bench *b) {
    contest c;
    contest_desc desc = {.plain.objects = bench_objects(b, PLAIN_USUAL_OBJECTS),
                         .look = viewpoint_overhead};
    if (!contest_create(b, &desc, &c) || !contest_run(&c, still_race, NULL))
        return false;
    bench_agree(b, "every object is listed", c.listed == desc.plain.objects);
    bench_target_faster(b, "cull-twice", 1.5);
    return true;
}

static bool look_from_the_ground(void *user, uint32_t frame) {
    plain *world = ((winnow_culler *)user)->world;
    viewpoint_on_ground(world->side, frame, &world->views[0]);
    return true;
}

/* Winnow alone on another plain, under the ground case's camera. */
static bool add_ground_rival(bench *b, const char *name, uint32_t objects, bench_rival *rival) {
    plain *world = plain_create(b, (plain_desc){.objects = objects});
    *rival = (bench_rival){.name = name,
                           .before = look_from_the_ground,
                           .frame = winnow_culler_frame,
                           .user = world ? winnow_culler_create(b, bench_context(b), world) : NULL};
    return rival->user != NULL;
}

/* Races a plain of ten times the usual size beside one of that size. */
static bool race_beside_ground(bench *b, contest_desc desc, contest *c) {
    desc.plain.objects = bench_objects(b, 10 * PLAIN_USUAL_OBJECTS);
    bench_rival ground;
    if (!add_ground_rival(b, "ground", desc.plain.objects / 10, &ground))
        return false;
    const winnow_culler *small = ground.user;
    if (!desc.look)
        desc.side = small->world->side;

    wn_view_stats stats = {.struct_size = sizeof stats};
    if (!contest_create(b, &desc, c) || !contest_run(c, still_race, &ground) ||
        !bench_ok(b, wn_view_read_stats(small->views[0], true, &stats)))
        return false;
    bench_figure(b, "listed in ground", stats.listed, "");
    bench_target_at_most(b, "time over ground's", 1.0 / bench_ratio(b, "ground"), 2.0, "x");
    return true;
}

bool bench_ten_times(bench *b) {
    contest c;
    return race_beside_ground(b, (contest_desc){.baselines_every = 10}, &c);
}

bool bench_vista(bench *b) {
    contest c;
    contest_desc desc = {
        .plain.mixed_sizes = true, .look = viewpoint_at_corner, .baselines_every = 20};
    if (!race_beside_ground(b, desc, &c))
        return false;
    bench_agree(b, "every object is in the frustum", c.cpu->in_frustum == c.world->count);
    return true;
}

static void judge_steadiness(bench *b, double limit) {
    bench_target_at_most(b, "99th percentile over the median",
                         bench_p99_ms(b, NULL) / bench_median_ms(b, NULL), limit, "x");
}

bool bench_moving(bench *b) {
    contest c;
    contest_desc desc = {.plain = {.objects = bench_objects(b, PLAIN_USUAL_OBJECTS),
                                   .moving_share = bench_moving_share(b, 0.2)},
                         .baselines_every = 3};
    if (!contest_create(b, &desc, &c) ||
        !contest_run(&c, (bench_race_desc){.warm_up = 60, .frames = 600}, NULL))
        return false;
    bench_figure(b, "moved", c.world->mover_count, "");
    bench_target_faster(b, "cull-twice", 2.0);
    judge_steadiness(b, 2.0);
    return true;
}

/* The warm-up is short, so that the way to the steady state counts as well as that state. */
static bool race_through_changes(bench *b, plain_desc world, uint32_t frames, contest *c) {
    world.objects = bench_objects(b, PLAIN_USUAL_OBJECTS);
    if (!contest_create(b, &(contest_desc){.plain = world, .baselines_every = 10}, c) ||
        !contest_run(c, (bench_race_desc){.warm_up = STILL_WARM_UP, .frames = frames}, NULL))
        return false;
    bench_target_faster(b, "cull-twice", 3.0);
    judge_steadiness(b, 3.0);
    return true;
}

/* Every cell is replaced twelve times. */
bool bench_streaming(bench *b) {
    contest c;
    if (!race_through_changes(b, (plain_desc){.change = PLAIN_STREAMS}, 300, &c))
        return false;
    bench_figure(b, "added and removed", c.world->arrival_count, "");
    return true;
}

/* Nine objects in ten have jumped by the middle frame. */
bool bench_jumps(bench *b) {
    contest c;
    plain_desc world = {.change = PLAIN_JUMPS, .moving_share = bench_moving_share(b, 0.01)};
    if (!race_through_changes(b, world, 500, &c))
        return false;
    bench_figure(b, "moved", c.world->mover_count, "");
    return true;
}

bool bench_cascades(bench *b) {
    contest c;
    contest_desc desc = {.plain.objects = bench_objects(b, PLAIN_USUAL_OBJECTS),
                         .cascades = true,
                         .baselines_every = 2};
    if (!contest_create(b, &desc, &c) ||
        !contest_run(&c, (bench_race_desc){.warm_up = STILL_WARM_UP, .frames = 40}, NULL))
        return false;
    bench_target_faster(b, "cull-twice", 10.0);
    return true;
}

enum { SCALES = 3 };

static bool advance_each(void *user, uint32_t frame) {
    contest *contests = user;
    for (int i = 0; i < SCALES; i++)
        contest_advance(&contests[i], frame);
    return true;
}

bool bench_scaling(bench *b) {
    static const char *const names[SCALES][2] = {
        {"winnow", "cull-twice"}, {"winnow/10", "cull-twice/10"}, {"winnow/100", "cull-twice/100"}};
    contest contests[SCALES];
    bench_rival rivals[SCALES * 2];
    uint32_t objects = bench_objects(b, PLAIN_USUAL_OBJECTS);
    for (int i = 0; i < SCALES; i++, objects /= 10) {
        if (!contest_create(b, &(contest_desc){.plain.objects = objects}, &contests[i]))
            return false;
        for (int rival = 0; rival < 2; rival++) {
            rivals[2 * i + rival] = contests[i].rivals[rival];
            rivals[2 * i + rival].name = names[i][rival];
        }
    }
    if (!bench_race(b, &(bench_race_desc){.rivals = rivals,
                                          .rival_count = SCALES * 2,
                                          .before = advance_each,
                                          .user = contests}))
        return false;

    for (int i = SCALES - 1; i >= 0; i--) {
        char target[64];
        snprintf(target, sizeof target, "no slower than %s", names[i][1]);
        bench_target_at_least(
            b, target, bench_median_ms(b, names[i][1]) / bench_median_ms(b, names[i][0]), 1.0, "x");
        for (int rival = 0; rival < 2; rival++)
            bench_point(b, names[0][rival], contests[i].world->count,
                        bench_median_ms(b, names[i][rival]));
    }
    return true;
}

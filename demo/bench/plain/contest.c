#include "plain/contest.h"

#include <string.h>

#include "plain/traffic.h"

enum { FRAMES_BETWEEN_CHECKS = 50 };

static void enter_rivals(contest *c) {
    const bench_rival rivals[CONTEST_RIVALS] = {
        {.name = "winnow", .frame = winnow_culler_frame, .user = c->winnow},
        {.name = "cull-twice", .frame = cull_twice_frame, .user = c->classic},
        {.name = "cull-twice-tuned", .frame = cull_twice_frame, .user = c->tuned},
        {.name = "cpu", .frame = cpu_culler_frame, .user = c->cpu, .cpu_bound = true}};
    for (size_t i = 0; i < CONTEST_RIVALS; i++) {
        c->rivals[i] = rivals[i];
        c->rivals[i].every = i > 0 ? c->desc.baselines_every : 1;
    }
}

bool contest_create(bench *b, const contest_desc *desc, contest *c) {
    *c = (contest){.b = b, .desc = *desc};
    c->world = plain_create(b, desc->plain);
    if (!c->world)
        return false;
    if (desc->cascades)
        c->world->view_count = PLAIN_MAX_VIEWS;
    if (desc->side == 0.0f)
        c->desc.side = c->world->side;
    if (!desc->look)
        c->desc.look = viewpoint_on_ground;

    c->classic = cull_twice_create(b, c->world, false);
    c->tuned = c->classic ? cull_twice_create(b, c->world, true) : NULL;
    c->cpu = c->tuned ? cpu_culler_create(b, c->world) : NULL;
    c->winnow = c->cpu ? winnow_culler_create(b, bench_context(b), c->world) : NULL;
    enter_rivals(c);
    return c->winnow && listing_create(b, c->world, &c->listings[0]) &&
           listing_create(b, c->world, &c->listings[1]);
}

bool contest_advance(void *user, uint32_t frame) {
    contest *c = user;
    viewpoint *views = c->world->views;
    c->desc.look(c->desc.side, frame, &views[0]);
    if (c->desc.cascades)
        viewpoint_cascades(&views[0], &views[1]);
    plain_advance(c->world);
    return true;
}

static bool check_view(contest *c, uint32_t view) {
    listing *ours = &c->listings[0];
    listing *theirs = &c->listings[1];
    if (!winnow_culler_read(c->winnow, view, ours))
        return false;
    c->listed += ours->count;

    const wn_draw_list *baselines[] = {&c->classic->lists[view], &c->tuned->lists[view],
                                       &c->cpu->lists[view]};
    for (size_t i = 0; i < sizeof baselines / sizeof baselines[0]; i++) {
        if (!listing_read(c->b, c->world, baselines[i], NULL, theirs))
            return false;
        c->differences += listing_differences(c->world, &c->world->views[view], ours, theirs);
    }
    return true;
}

bool contest_check(contest *c) {
    c->listed = 0;
    bool ok = true;
    for (uint32_t view = 0; ok && view < c->world->view_count; view++)
        ok = check_view(c, view);
    return ok;
}

static bool cull_again_and_check(contest *c) {
    for (const bench_rival *rival = c->rivals + 1; rival < c->rivals + CONTEST_RIVALS; rival++) {
        if (!rival->frame(rival->user, 0))
            return false;
    }
    return contest_check(c);
}

/* A baseline that sits a frame out must not miss its changes, unless the next frame's undo them. */
static bool follow_changes(void *user, uint32_t frame) {
    (void)frame;
    contest *c = user;
    cull_twice_follow(c->classic);
    cull_twice_follow(c->tuned);
    cpu_culler_follow(c->cpu);
    return true;
}

static bool check_now_and_then(void *user, uint32_t frame) {
    return frame % FRAMES_BETWEEN_CHECKS != 0 || cull_again_and_check(user);
}

/* Winnow may have run on alone, so the baselines start again from the plain as it is now. */
static bool check_at_end(contest *c) {
    vec4 *spheres = plain_changes(c->world) ? plain_spheres(c->b, c->world) : NULL;
    if (spheres) {
        cull_twice_reload(c->classic, spheres);
        cull_twice_reload(c->tuned, spheres);
        c->cpu->spheres = spheres;
    }
    return !bench_failed(c->b) && cull_again_and_check(c);
}

bool contest_run(contest *c, bench_race_desc race, const bench_rival *extra) {
    bench_rival rivals[CONTEST_RIVALS + 1];
    memcpy(rivals, c->rivals, sizeof c->rivals);
    if (extra)
        rivals[CONTEST_RIVALS] = *extra;
    race.rivals = rivals;
    race.rival_count = CONTEST_RIVALS + (extra != NULL);
    race.before = contest_advance;
    race.catch_up = c->desc.plain.change == PLAIN_WALKS ? NULL : follow_changes;
    race.after = check_now_and_then;
    race.user = c;
    if (!bench_race(c->b, &race) || !check_at_end(c))
        return false;

    bench_figure(c->b, "listed", c->listed, "");
    bench_target_at_least(c->b, "no slower than cull-twice", bench_ratio(c->b, "cull-twice"), 1.0,
                          "x");
    bench_agree(c->b, "all four list the same objects, at the same levels", c->differences == 0);
    return traffic_report(c->winnow);
}

/* What it costs to keep only the objects that are largest on screen. */
#include "cases.h"
#include "plain/cullers.h"

typedef struct budgeted {
    const winnow_culler *culler;
    wn_view *view;
    uint32_t max_objects;
} budgeted;

static bool prepare_within_budget(void *user, uint32_t frame) {
    (void)frame;
    const budgeted *cut = user;
    wn_camera camera = viewpoint_camera(cut->culler->world->views);
    wn_prepare_desc desc = {.struct_size = sizeof desc, .max_objects = cut->max_objects};
    return bench_ok(cut->culler->b, wn_view_prepare(cut->view, &camera, &desc));
}

static bool look_from_above(void *user, uint32_t frame) {
    plain *world = user;
    viewpoint_overhead(world->side, frame, world->views);
    return true;
}

static bool check_ranking(bench *b, const plain *world, const budgeted *cut) {
    listing kept;
    wn_draw_list list = {.struct_size = sizeof list};
    if (!bench_ok(b, wn_view_draw_list(cut->view, WN_PASS_MAIN, 0, &list)) ||
        !listing_create(b, world, &kept) || !listing_read(b, world, &list, NULL, &kept))
        return false;

    float least_kept = INFINITY;
    float most_dropped = 0.0f;
    for (uint32_t i = 0; i < world->count; i++) {
        float size = listing_size_of(world, world->views, i);
        if (kept.levels[i] == LISTING_ABSENT)
            most_dropped = fmaxf(most_dropped, size);
        else
            least_kept = fminf(least_kept, size);
    }
    bench_figure(b, "listed", kept.count, "");
    bench_agree(b, "exactly the largest objects are kept",
                kept.count == cut->max_objects && kept.faults == 0 &&
                    most_dropped <= least_kept * 1.00001f);
    return true;
}

bool bench_budget(bench *b) {
    plain *world = plain_create(b, (plain_desc){.objects = bench_objects(b, PLAIN_USUAL_OBJECTS)});
    winnow_culler *culler = world ? winnow_culler_create(b, bench_context(b), world) : NULL;
    if (!culler)
        return false;
    budgeted cut = {.culler = culler, .max_objects = (world->count + 9) / 10};
    const bench_rival rivals[] = {
        {.name = "winnow", .frame = prepare_within_budget, .user = &cut},
        {.name = "overview", .frame = winnow_culler_frame, .user = culler}};
    bench_race_desc race = {
        .rivals = rivals, .rival_count = 2, .before = look_from_above, .user = world};
    if (!bench_ok(b, wn_view_create(culler->scene, NULL, &cut.view)) || !bench_race(b, &race))
        return false;
    bench_target_at_most(b, "time over overview's", 1.0 / bench_ratio(b, "overview"), 2.0, "x");
    return check_ranking(b, world, &cut);
}

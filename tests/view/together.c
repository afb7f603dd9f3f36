/* wn_views_prepare. The random rounds of everything.c call it too. */
#include "view/suites.h"

enum { VIEWS = 11, REACH = 100 };

typedef struct view_set {
    mirror *scene;
    judge *judges[VIEWS];
    test_camera cameras[VIEWS];
} view_set;

/* A camera, and ten views that take their levels from it. Three objects are blended. */
static view_set create_views(wn_prepare_desc lead, wn_prepare_desc others) {
    dice d = {1};
    view_set set = {.scene = mirror_create()};
    for (int i = 0; i < 6; i++) {
        const test_model model = random_model(&d, 0);
        mirror_add_model(set.scene, &model);
    }
    scatter(set.scene, &d, 900, REACH);
    test_model glass = one_level_model();
    glass.levels[0].meshes[0].flags = WN_MESH_BLENDED;
    const matrix places[] = {placed(0, 0, 0), placed(5, 0, 0), placed(0, 0, 5)};
    mirror_add_many(set.scene, mirror_add_model(set.scene, &glass), 3, places, NULL);

    for (size_t i = 0; i < VIEWS; i++) {
        set.judges[i] = judge_create(set.scene, NULL);
        set.judges[i]->options = i ? others : lead;
        set.judges[i]->lod_view = i ? set.judges[0] : NULL;
        set.cameras[i] = moved_to(usual_camera(), 0, 20, 0, 33.0 * (double)i, -30);
    }
    return set;
}

static void destroy_views(view_set *set) {
    for (size_t i = 0; i < VIEWS; i++) {
        judge_destroy(set->judges[i]);
    }
    mirror_destroy(set->scene);
}

static uint64_t barriers_for(view_set *set, size_t count) {
    uint64_t barriers = 0;
    for (int frame = 0; frame < 3; frame++) {
        strict_take_counts(fixture_strict());
        judge_prepare_together(set->judges, set->cameras, count);
        barriers = strict_take_counts(fixture_strict()).barriers;
        for (size_t i = 0; i < count; i++) {
            judge_check(set->judges[i]);
            assert_true(set->judges[i]->listing.listed > 0);
        }
        fixture_end_frame();
    }
    return barriers;
}

static void eleven_views_cost_at_most_two_barriers_more_than_one(void **state) {
    (void)state;
    const wn_prepare_desc plain = {0}, holding = {.lod_hysteresis = 0.2F};
    const wn_prepare_desc fading = {.fade_step = 0.2F,
                                    .flags = WN_PREPARE_STEADY_ORDER | WN_PREPARE_SPLIT_FADING};
    const wn_prepare_desc budgeted = {.max_objects = 50};
    const struct {
        wn_prepare_desc lead, others;
        uint64_t more;
    } cases[] = {
        {plain, plain, 0}, {fading, fading, 1}, {plain, holding, 2}, {budgeted, budgeted, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        view_set set = create_views(cases[i].lead, cases[i].others);
        const uint64_t for_one = barriers_for(&set, 1);
        assert_int_equal(barriers_for(&set, VIEWS), for_one + cases[i].more);
        destroy_views(&set);
    }
}

static void view_can_follow_one_that_follows_another(void **state) {
    (void)state;
    view_set set = create_views((wn_prepare_desc){.lod_hysteresis = 0.3F}, (wn_prepare_desc){0});
    for (int frame = 0; frame < 6; frame++) {
        set.cameras[0] = moved_to(usual_camera(), 0, 20, 4.0 * frame, 0, -30);
        const wn_camera camera = camera_desc(&set.cameras[0]);
        wn_prepare_desc descs[3];
        wn_view_request requests[3];
        for (size_t i = 0; i < 3; i++) {
            descs[i] = set.judges[i]->options;
            descs[i].struct_size = sizeof descs[i];
            descs[i].lod_view = i ? set.judges[i - 1]->view : NULL;
            requests[i] = (wn_view_request){set.judges[i]->view, &camera, &descs[i]};
        }
        assert_ok(wn_views_prepare(3, requests));

        listing first = listing_read(set.scene, set.judges[0]->view);
        listing last = listing_read(set.scene, set.judges[2]->view);
        assert_true(first.listed > 20);
        for (uint32_t i = 0; i < set.scene->object_count; i++) {
            assert_true(!first.objects[i].levels ||
                        last.objects[i].levels == first.objects[i].levels);
        }
        listing_free(&first);
        listing_free(&last);
    }
    destroy_views(&set);
}

static void bad_request_is_named_and_no_view_is_prepared(void **state) {
    (void)state;
    view_set set = create_views((wn_prepare_desc){0}, (wn_prepare_desc){0});
    testbed other = testbed_create(NULL);
    judge_prepare_together(set.judges, set.cameras, 2);
    wn_view *first = set.judges[0]->view, *second = set.judges[1]->view;
    const wn_camera camera = camera_desc(&set.cameras[5]);
    const wn_prepare_desc led = {.struct_size = sizeof led, .lod_view = second};
    const struct {
        wn_view_request requests[2];
        const char *words;
    } cases[] = {
        {{{first, &camera, NULL}, {NULL, &camera, NULL}}, "requests[1].view is NULL"},
        {{{first, &camera, NULL}, {first, &camera, NULL}}, "is also requests[0].view"},
        {{{first, &camera, NULL}, {other.judge->view, &camera, NULL}}, "another scene"},
        {{{first, &camera, NULL}, {second, NULL, NULL}}, "requests[1]: camera"},
        {{{first, &camera, &led}, {second, &camera, NULL}}, "put it first"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_fails(wn_views_prepare(2, cases[i].requests), WN_ERROR_ARGUMENT, cases[i].words);
    }
    assert_fails(wn_views_prepare(257, cases[0].requests), WN_ERROR_LIMIT, "above 256");
    assert_fails(wn_views_prepare(1, NULL), WN_ERROR_ARGUMENT, "requests is NULL");
    assert_ok(wn_views_prepare(0, NULL));
    judge_check(set.judges[0]);
    judge_check(set.judges[1]);
    testbed_destroy(&other);
    destroy_views(&set);
}

static void refused_allocation_for_any_view_leaves_all_as_they_were(void **state) {
    (void)state;
    view_set set = create_views((wn_prepare_desc){0}, (wn_prepare_desc){0});
    judge_prepare_together(set.judges, set.cameras, 3);
    const wn_camera camera = camera_desc(&set.cameras[5]);
    const wn_prepare_desc more = {.struct_size = sizeof more,
                                  .fade_step = 0.5F,
                                  .max_objects = 9,
                                  .flags = WN_PREPARE_STEADY_ORDER | WN_PREPARE_SPLIT_FADING};
    const wn_view_request requests[] = {{set.judges[0]->view, &camera, NULL},
                                        {set.judges[1]->view, &camera, &more},
                                        {set.judges[2]->view, &camera, &more}};
    uint32_t refusals = 0;
    /* What a refused call did allocate stays, so the second request is each time a later one. */
    for (;; refusals++) {
        strict_fail_allocation(fixture_strict(), refusals ? 2 : 1);
        const wn_result result = wn_views_prepare(3, requests);
        strict_fail_allocation(fixture_strict(), 0);
        if (result == WN_OK) {
            break;
        }
        assert_fails(result, WN_ERROR_MEMORY, "refused");
        for (size_t i = 0; i < 3; i++) {
            judge_check(set.judges[i]);
        }
    }
    assert_true(refusals >= 10);
    destroy_views(&set);
}

int run_together_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eleven_views_cost_at_most_two_barriers_more_than_one),
        cmocka_unit_test(view_can_follow_one_that_follows_another),
        cmocka_unit_test(bad_request_is_named_and_no_view_is_prepared),
        cmocka_unit_test(refused_allocation_for_any_view_leaves_all_as_they_were),
    };
    return cmocka_run_group_tests_name("together", tests, NULL, NULL);
}

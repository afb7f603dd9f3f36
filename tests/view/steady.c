/* WN_PREPARE_STEADY_ORDER: which of two objects comes first depends on their indices alone. */
#include "view/suites.h"

#include <stdlib.h>

enum { ABSENT = -1 };

/* Each object's position in the first command. Free it. */
static int *positions_in_first_command(const testbed *s) {
    int *positions = allocate(s->scene->object_count, sizeof *positions);
    for (uint32_t i = 0; i < s->scene->object_count; i++) {
        positions[i] = ABSENT;
    }
    draw_batch batch = batch_read(s->judge->view, WN_PASS_MAIN, 0);
    for (uint32_t i = 0; i < batch.commands[0].instance_count; i++) {
        positions[batch_objects(&batch, 0)[i]] = (int)i;
    }
    batch_free(&batch);
    return positions;
}

/* Gives how many of the first command's objects have a position, and fails unless those rise. */
static uint32_t count_in_known_order(const testbed *s, const int *positions, uint32_t known) {
    draw_batch batch = batch_read(s->judge->view, WN_PASS_MAIN, 0);
    uint32_t count = 0;
    int last = ABSENT;
    for (uint32_t i = 0; i < batch.commands[0].instance_count; i++) {
        const uint32_t object = batch_objects(&batch, 0)[i];
        if (object < known && positions[object] != ABSENT) {
            assert_true(positions[object] > last);
            last = positions[object];
            count++;
        }
    }
    batch_free(&batch);
    return count;
}

static matrix somewhere_ahead(dice *d, double spread) {
    return placed(between(d, -spread, spread), between(d, -spread, spread), -200);
}

static void two_objects_keep_their_order_whatever_else_is_listed_or_moves(void **state) {
    (void)state;
    enum { COUNT = 6000, MOVED = 1500 };
    dice d = {1};
    testbed s = testbed_create(NULL);
    s.judge->options.flags = WN_PREPARE_STEADY_ORDER;
    for (uint32_t i = 0; i < COUNT; i++) {
        testbed_add(&s, somewhere_ahead(&d, 150));
    }
    assert_int_equal(testbed_look(&s), COUNT);
    int *positions = positions_in_first_command(&s);

    for (int frame = 0; frame < 24; frame++) {
        for (uint32_t i = 0; i < MOVED; i++) {
            mirror_move(s.scene, roll(&d, COUNT), somewhere_ahead(&d, 400));
        }
        testbed_add(&s, somewhere_ahead(&d, 150));
        s.camera = moved_to(usual_camera(), between(&d, -100, 100), 0, 0, 0, 0);
        testbed_look(&s);
        assert_in_range(count_in_known_order(&s, positions, COUNT), 500, COUNT - 1);
        fixture_end_frame();
    }
    free(positions);
    testbed_destroy(&s);
}

/* Past 65,536 instances, a workgroup takes several rows of buckets. */
static void few_objects_come_as_they_did_among_very_many(void **state) {
    (void)state;
    enum { COUNT = 150000 };
    dice d = {2};
    testbed s = testbed_create(NULL);
    s.judge->options.flags = WN_PREPARE_STEADY_ORDER;
    matrix *places = allocate(COUNT, sizeof *places);
    for (uint32_t i = 0; i < COUNT; i++) {
        places[i] = somewhere_ahead(&d, 150);
    }
    mirror_add_many(s.scene, 0, COUNT, places, NULL);
    assert_int_equal(testbed_look(&s), COUNT);
    int *positions = positions_in_first_command(&s);

    s.camera = moved_to(usual_camera(), 0, 0, -190, 0, 0);
    const uint32_t listed = testbed_look(&s);
    assert_in_range(listed, 300, 2000);
    assert_int_equal(count_in_known_order(&s, positions, COUNT), listed);
    free(places);
    free(positions);
    testbed_destroy(&s);
}

int run_steady_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_objects_keep_their_order_whatever_else_is_listed_or_moves),
        cmocka_unit_test(few_objects_come_as_they_did_among_very_many),
    };
    return cmocka_run_group_tests_name("steady", tests, NULL, NULL);
}

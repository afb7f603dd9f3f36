/* Contexts share nothing, so two work at once on two threads. */
#include "support/reference/testbed.h"

#include <pthread.h>
#include <string.h>

typedef struct worker {
    uint64_t seed;
    bool provokes_errors;
    uint64_t listed;
    bool saw_an_error;
} worker;

/* An assertion that fails on this thread ends the program. */
static void *work(void *argument) {
    worker *w = argument;
    fixture_push(NULL);
    dice d = {w->seed};
    testbed s = testbed_create(NULL);
    scatter(s.scene, &d, 2000, 100);
    for (int frame = 0; frame < 30; frame++) {
        churn(s.scene, &d, 300, 100, 0);
        s.camera = random_camera(&d, 100);
        w->listed += testbed_look(&s);
        if (w->provokes_errors) {
            assert_fails(wn_frame_end(NULL), WN_ERROR_ARGUMENT, "context");
        }
        fixture_end_frame();
    }
    w->saw_an_error = strstr(wn_last_error(), "wn_frame_end") != NULL;
    testbed_destroy(&s);
    fixture_pop();
    return NULL;
}

static void two_contexts_work_on_two_threads(void **state) {
    (void)state;
    worker workers[2] = {{.seed = 1, .provokes_errors = true}, {.seed = 2}};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, work, &workers[i]), 0);
    }
    for (int i = 0; i < 2; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_true(workers[i].listed > 1000);
        assert_int_equal(workers[i].saw_an_error, workers[i].provokes_errors);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(two_contexts_work_on_two_threads)};
    return cmocka_run_group_tests(tests, fixture_open, fixture_close);
}

/* Queries without memory, and queries and sorts on a device that is lost or hangs. */
#include "queries/icon_checks.h"
#include "queries/suites.h"
#include "queries/voice_checks.h"

#include <stdlib.h>

enum { COUNT = 5000 };

static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
static const wn_camera camera = {sizeof camera, identity, identity, 100, 100, .flags = 0};

/* COUNT icons, sounds, sensors or units. */
static GLuint create_points(void) {
    icon_input *points = random_icons(COUNT, 2);
    points[0] = (icon_input){0, 0, 0, 1};
    points[1] = (icon_input){0, 0, 0, 2};
    const GLuint buffer = buffer_create(points, COUNT * sizeof *points);
    free(points);
    return buffer;
}

static wn_result scan_or_write_nothing(void) {
    const GLuint points = create_points();
    guarded nearest = guarded_create(NULL, 1, COUNT, 0),
            starts = guarded_create(NULL, 1, COUNT + 1, 0);
    const wn_proximity_desc desc = {sizeof desc,
                                    {points, 0, 0},
                                    {points, 16, 0},
                                    .nearest = nearest.buffer,
                                    .starts = starts.buffer,
                                    .sensor_count = COUNT,
                                    .unit_count = 9};
    const wn_result result = wn_proximity_scan(fixture_context(), &desc);
    if (result != WN_OK) {
        nearest.count = starts.count = 0;
    }
    static uint32_t found[COUNT + 1];
    guarded_finish(nearest, NULL);
    guarded_finish(starts, found);
    assert_words_equal(found, (uint32_t[]){0, 2, 4}, result == WN_OK ? 3 : 0);
    buffer_destroy(points);
    return result;
}

static wn_result place_or_write_nothing(void) {
    const GLuint points = create_points();
    guarded placed = guarded_create(NULL, sizeof(wn_icon) / 4, COUNT, 0),
            command = guarded_create(NULL, 4, 1, 0);
    const wn_icons_desc desc = {
        sizeof desc,    {points, 0, 0},   .placed = placed.buffer, .command = command.buffer,
        .count = COUNT, .capacity = COUNT};
    const wn_result result = wn_icons_place(fixture_context(), &camera, &desc);
    if (result != WN_OK) {
        placed.count = command.count = 0;
    }
    uint32_t words[4] = {0};
    guarded_finish(placed, NULL);
    guarded_finish(command, words);
    assert_int_equal(words[1], result == WN_OK);
    buffer_destroy(points);
    return result;
}

/* The second listen needs more memory and more kernels than the first, and finds a louder sound. */
static wn_result listen_or_play_on(void) {
    static wn_voice slots[2000];
    wn_voices *voices = NULL;
    wn_result result = wn_voices_create(fixture_context(), sizeof slots / sizeof *slots, &voices);
    assert_int_equal(voices != NULL, result == WN_OK);
    const GLuint points = create_points();
    wn_listen_desc desc = {sizeof desc, {points, 0, 0}, .hysteresis = 0.1f};
    for (desc.count = 1; result == WN_OK && desc.count <= COUNT; desc.count += COUNT - 1) {
        result = wn_voices_listen(voices, &desc);
        const bool heard = result == WN_OK || desc.count > 1;
        assert_int_equal(wn_voices_read(voices, true, slots), heard ? WN_OK : WN_NOT_READY);
        if (heard) {
            assert_plays(slots[0], 0, 1, desc.count == 1);
            assert_true(slots[1].energy == (result == WN_OK && desc.count > 1 ? 2 : 0));
        }
    }
    wn_voices_destroy(voices);
    buffer_destroy(points);
    return result;
}

static void query_without_memory_changes_nothing(void **state) {
    (void)state;
    refuse_memory_in_turn(
        (const attempt[]){scan_or_write_nothing, place_or_write_nothing, listen_or_play_on, NULL});
}

typedef struct jobs {
    GLuint points, outputs;
    wn_voices *voices;
} jobs;

enum { SORT, SELECT, LISTEN, PLACE, SCAN, JOB_COUNT };

static wn_result run_job(const jobs *given, int which) {
    wn_context *context = fixture_context();
    const wn_buffer in = {given->points, 0, 0}, out = {given->outputs, 0, 0};
    const wn_buffer command = {given->outputs, 0, 1024};
    switch (which) {
    case SORT:
        return wn_sort(context, &(wn_sort_desc){sizeof(wn_sort_desc), out, .count = 2});
    case SELECT:
        return wn_select(context, &(wn_select_desc){sizeof(wn_select_desc), in, out, 2, 1});
    case LISTEN:
        return wn_voices_listen(given->voices,
                                &(wn_listen_desc){sizeof(wn_listen_desc), in, .count = 2});
    case PLACE:
        return wn_icons_place(context, &camera,
                              &(wn_icons_desc){sizeof(wn_icons_desc), in, .placed = out,
                                               .command = command, .count = 2, .capacity = 2});
    default:
        return wn_proximity_scan(context, &(wn_proximity_desc){sizeof(wn_proximity_desc), in, in,
                                                               .nearest = out, .sensor_count = 2,
                                                               .unit_count = 2});
    }
}

/* On a context of its own, whose ring is soon full. */
static jobs start_jobs(void) {
    strict_limits limits = strict_usual_limits();
    limits.reports_resets = true;
    fixture_push(&(fixture_desc){.limits = &limits,
                                 .context = {.frames_in_flight = 1, .upload_bytes = 64 << 10}});
    const jobs made = {create_points(), buffer_create(NULL, 2048), voices_of(1)};
    assert_ok(run_job(&made, LISTEN));
    return made;
}

static void lost_context_is_a_device_error_for_every_job(void **state) {
    (void)state;
    const jobs given = start_jobs();
    strict_lose_context(fixture_strict());
    for (int which = 0; which < JOB_COUNT; which++) {
        assert_fails(run_job(&given, which), WN_ERROR_DEVICE, "lost");
    }
    assert_fails(wn_voices_read(given.voices, true, &(wn_voice){0}), WN_ERROR_DEVICE, "lost");
    assert_fails(wn_voices_read(given.voices, false, &(wn_voice){0}), WN_ERROR_DEVICE, "lost");
    assert_fails(wn_voices_create(fixture_context(), 1, &(wn_voices *){NULL}), WN_ERROR_DEVICE,
                 "lost");
}

static void gpu_that_hangs_is_a_device_error_once_a_job_must_wait(void **state) {
    (void)state;
    const jobs given = start_jobs();
    strict_hang(fixture_strict());
    assert_int_equal(wn_voices_read(given.voices, false, &(wn_voice){0}), WN_NOT_READY);
    assert_fails(wn_voices_read(given.voices, true, &(wn_voice){0}), WN_ERROR_DEVICE, "fence");
    for (int calls = 0; run_job(&given, LISTEN) == WN_OK; calls++) {
        assert_true(calls < 1000);
    }
    for (int which = 0; which < JOB_COUNT; which++) {
        assert_fails(run_job(&given, which), WN_ERROR_DEVICE, "fence");
    }
}

int run_failure_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(query_without_memory_changes_nothing),
        cmocka_unit_test(lost_context_is_a_device_error_for_every_job),
        cmocka_unit_test(gpu_that_hangs_is_a_device_error_once_a_job_must_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

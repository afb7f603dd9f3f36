#include "streaming/voxel_stream.h"
#include "render/sabotage.h"
#include "render/studio.h"
#include "voxel/worlds.h"

#include <stdatomic.h>
#include <string.h>

static struct {
    wn_voxel_world *world;
    wn_voxel_stream *stream;
    float cell_pixels;

    wn_mutex lock; /* guards the heap and the log, which the stream's threads use */
    test_heap heap;
    wn_voxel_node log[4096]; /* what the generator was asked for */
    size_t log_count;
    wn_mutex gate; /* the generator waits for it */
    atomic_int failing_level;
} rig = {.lock = PTHREAD_MUTEX_INITIALIZER, .gate = PTHREAD_MUTEX_INITIALIZER};

static void *locked_resize(void *user, void *block, size_t old_size, size_t new_size) {
    wn_lock(&rig.lock);
    block = test_heap_allocator(user).resize(user, block, old_size, new_size);
    wn_unlock(&rig.lock);
    return block;
}

#define LOCKED_ALLOCATOR ((wn_allocator){locked_resize, &rig.heap})

/* Endless ground below y = 0, whose top cells are patterned so that their faces do not merge. */
static wn_result generate_ground(void *user, wn_voxel_node node, uint16_t *cells, bool *uniform) {
    (void)user;
    wn_lock(&rig.gate);
    wn_unlock(&rig.gate);
    *uniform = node.place[1] != -1;
    cells[0] = (uint16_t)(node.place[1] < 0 ? STONE : AIR);
    if (*uniform) {
        return WN_OK;
    }
    for (uint32_t i = 0; i < WN_VOXEL_CHUNK_CELLS; i++) {
        cells[i] = (uint16_t)(i / 32 % 32 < 31 ? STONE : STONE + (i + i / 1024) % 2);
    }
    wn_lock(&rig.lock);
    rig.log[rig.log_count++ % 4096] = node;
    wn_unlock(&rig.lock);
    return (int)node.level == rig.failing_level ? WN_ERROR_FORMAT : WN_OK;
}

/* Stone and soil are green, grass is red and water is blue, against black. */
static void make_world(bool ground) {
    static const uint8_t colors[][4] = {
        {0, 255, 0, 255}, {0, 255, 0, 255}, {255, 0, 0, 255}, {0, 0, 255, 255}};
    const wn_voxel_world_desc desc = {.struct_size = sizeof desc,
                                      .allocator = LOCKED_ALLOCATOR,
                                      .generator.generate = ground ? generate_ground : NULL,
                                      .cache_bytes = 1 << 19};
    rig.heap = (test_heap){0};
    rig.failing_level = -1;
    rig.cell_pixels = 3; /* a node splits within 16 of its cells */
    assert_ok(wn_voxel_world_create(&desc, &rig.world));
    assert_ok(wn_voxel_set_palette(rig.world, STONE, 4, (const uint8_t *)colors));
}

static wn_result start_stream(wn_voxel_stream_desc desc) {
    desc.struct_size = sizeof desc;
    desc.world = rig.world;
    desc.allocator = LOCKED_ALLOCATOR;
    desc.threads = desc.threads ? desc.threads : 3;
    desc.flags = WN_VOXEL_STREAM_NO_AMBIENT_OCCLUSION;
    desc.opaque = desc.see_through = material((wn_material_desc){.flags = WN_MATERIAL_UNLIT});
    return wn_voxel_stream_create(studio.renderer, &desc, &rig.stream);
}

static wn_result update(uint32_t flags) {
    const wn_voxel_update_desc desc = {sizeof desc, rig.cell_pixels, flags};
    return wn_voxel_stream_update(rig.stream, &studio.camera, &desc);
}

/* A frame that is long enough for the threads to do what they were given. */
static void next_frame(void) {
    wn_workers_wait(&rig.stream->workers);
    assert_ok(update(0));
}

static wn_voxel_stream_stats stream_stats(void) {
    wn_voxel_stream_stats stats = {.struct_size = sizeof stats};
    assert_ok(wn_voxel_stream_read_stats(rig.stream, &stats));
    return stats;
}

static int end_test(void **state) {
    wn_voxel_stream_destroy(rig.stream);
    wn_voxel_world_destroy(rig.world);
    rig.stream = NULL;
    assert_int_equal(rig.heap.bytes, 0);
    draw();
    assert_int_equal(listed(), 0);
    return studio_end(state);
}

#define stream_test(test) cmocka_unit_test_setup_teardown(test, studio_begin, end_test)

/* Coarser levels only ever add to a solid, so a pixel whose ray meets a block is
 * never background. */
static void assert_no_gaps(void) {
    const picture shot = shoot();
    mat4 to_world;
    glm_mat4_inv(studio.view, to_world);
    for (int i = 0; i < CANVAS * CANVAS; i++) {
        const int x = i % CANVAS, y = i / CANVAS;
        if (shot.pixels[y][x][0] | shot.pixels[y][x][1] | shot.pixels[y][x][2]) {
            continue;
        }
        vec3 direction = {(float)x + 0.5f - MIDDLE, (float)y + 0.5f - MIDDLE, -MIDDLE};
        glm_mat4_mulv3(to_world, direction, 0, direction);
        const wn_voxel_ray ray = {.struct_size = sizeof ray,
                                  .origin = {to_world[3][0], to_world[3][1], to_world[3][2]},
                                  .direction = {direction[0], direction[1], direction[2]},
                                  .max_distance = 200};
        wn_voxel_hit hit = {.struct_size = sizeof hit};
        assert_ok(wn_voxel_cast(rig.world, &ray, &hit));
        if (hit.type != AIR) {
            fail_msg("pixel (%d, %d) shows a gap at (%d, %d, %d)", x, y, hit.cell[0], hit.cell[1],
                     hit.cell[2]);
        }
    }
}

/* A level view just above a floor is well within its chunk's sphere. */
static void a_thin_chunk_is_culled_by_its_box(void **state) {
    (void)state;
    make_world(false);
    assert_ok(wn_voxel_fill_box(rig.world, BOX(0, 0, 0, 32, 1, 32), STONE));
    assert_ok(start_stream((wn_voxel_stream_desc){0}));
    look(16, 5, 16, 16, 5, 0);
    assert_ok(update(WN_VOXEL_UPDATE_WAIT));
    glm_ortho(-1, 1, -1, 1, 1, 500, studio.projection);
    for (int above = 0; above < 2; above++) {
        const float y = above ? 2.6f : 1.9f;
        look(16, y, 50, 16, y, 0);
        const picture shot = shoot();
        assert_int_equal(listed(), !above);
        assert_int_equal(count_color(&shot, 0, 255, 0) > 0, !above);
    }
}

/* Floats are a metre apart there, and a chunk is 1.6 m wide. */
static void chunks_10_000_km_out_meet_as_they_do_at_the_origin(void **state) {
    (void)state;
    studio_replace_renderer(WN_SCENE_DOUBLE_PRECISION);
    make_world(false);
    assert_ok(wn_voxel_fill_sphere(rig.world, (double[]){0, 0, 0}, 50, STONE));
    picture shots[2];
    for (int far = 0; far < 2; far++) {
        const float at = far ? 1e7f : 0;
        const double view[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -at, 0, -(double)at - 4, 1};
        wn_voxel_stream_destroy(rig.stream);
        assert_ok(start_stream((wn_voxel_stream_desc){.origin = {at, 0, at}, .cell_size = 0.05f}));
        studio.camera.view = NULL;
        studio.camera.view_double = view;
        assert_ok(update(WN_VOXEL_UPDATE_WAIT));
        shots[far] = shoot();
        studio.camera.view = studio.view[0];
        studio.camera.view_double = NULL;
    }
    assert_in_range(count_color(&shots[0], 0, 255, 0), CANVAS * CANVAS / 3,
                    CANVAS * CANVAS * 2 / 3);
    assert_in_range(count_differences(&shots[0], &shots[1], 0), 0, 4);
}

static void no_background_shows_through_the_step_between_levels(void **state) {
    (void)state;
    make_world(false);
    assert_ok(wn_voxel_fill_box(rig.world, BOX(-300, 0, -300, 0, 3, 300), STONE));
    assert_ok(wn_voxel_fill_box(rig.world, BOX(0, 0, -300, 300, 3, 300), WATER));
    assert_ok(start_stream((wn_voxel_stream_desc){0}));
    for (int turn = 0; turn < 4; turn++) {
        look(3.1f, 4.3f, 30, 99 * sinf(1.6f * (float)turn), 3, 99 * cosf(1.6f * (float)turn));
        assert_ok(update(WN_VOXEL_UPDATE_WAIT));
        assert_no_gaps();
    }
    look(-100, 12, 0, -100, 0, 30);
    assert_ok(update(WN_VOXEL_UPDATE_WAIT));
    studio.frame.show = WN_SHOW_LEVELS;
    const picture levels = shoot();
    int changes = 0;
    for (int y = 1; y < CANVAS; y++) {
        changes += memcmp(levels.pixels[y][MIDDLE], levels.pixels[y - 1][MIDDLE], 3) != 0;
    }
    assert_in_range(changes, 3, 6); /* three levels or more, then the background */
}

static void no_frame_of_a_flight_has_a_gap_or_passes_the_budget(void **state) {
    (void)state;
    demo_random random = {3};
    make_world(false);
    assert_ok(wn_voxel_fill_box(rig.world, BOX(-200, -9, -200, 200, 0, 200), STONE));
    for (int i = 0; i < 150; i++) {
        const double center[3] = {demo_random_between(&random, -180, 180), 0,
                                  demo_random_between(&random, -90, 90)};
        assert_ok(wn_voxel_fill_sphere(rig.world, center, i % 2 ? 7 : 11,
                                       (uint16_t)(i % 2 ? AIR : SOIL)));
    }
    assert_ok(start_stream((wn_voxel_stream_desc){.upload_bytes = 40000}));
    look(-150, 60, 0, 0, 0, 0);
    assert_ok(update(WN_VOXEL_UPDATE_WAIT));
    uint32_t most_chunks = 0;
    for (int frame = 0; frame < 60; frame++) {
        const float x = -150 + 5 * (float)frame;
        look(x, 13.3f, 0.4f, x + 50, -10, 20);
        next_frame();
        assert_in_range(stream_stats().uploaded_bytes, 0, 40000);
        assert_no_gaps();
        most_chunks = WN_MAX(most_chunks, stream_stats().chunks);
    }
    look(0, 900, 0, 9, 0, 0);
    assert_ok(update(0));
    assert_true(stream_stats().settled && stream_stats().chunks < most_chunks / 4);
}

static size_t red_pixels(void) {
    const picture shot = shoot();
    return count_color(&shot, 255, 0, 0);
}

static void an_edit_shows_within_two_frames_at_every_level_and_stays(void **state) {
    (void)state;
    make_world(true);
    assert_ok(start_stream((wn_voxel_stream_desc){0}));
    for (int32_t height = 10; height < 900; height *= 3) {
        const int32_t x = 40 * height, side = height / 5;
        look((float)x, (float)height, 0, (float)x, 0, 1);
        assert_ok(update(WN_VOXEL_UPDATE_WAIT));
        assert_ok(wn_voxel_fill_box(rig.world, BOX(x - side, 0, -side, x + side, 1, side), GRASS));
        assert_ok(update(0));
        assert_int_equal(red_pixels(), 0);
        next_frame();
        next_frame();
        assert_in_range(red_pixels(), 18 * 18, 30 * 30);
    }
    /* By now the cache has turned over many times. */
    look(400, 10, 0, 400, 0, 1);
    assert_ok(update(WN_VOXEL_UPDATE_WAIT));
    assert_in_range(red_pixels(), 18 * 18, 30 * 30);
}

static void a_block_built_in_the_open_is_never_shown_enlarged(void **state) {
    (void)state;
    make_world(false);
    assert_ok(start_stream((wn_voxel_stream_desc){0}));
    look(100.5f, 100.5f, 107, 100.5f, 100.5f, 0);
    assert_ok(update(WN_VOXEL_UPDATE_WAIT));
    assert_ok(wn_voxel_set(rig.world, 100, 100, 100, GRASS));
    assert_ok(update(0));
    next_frame();
    assert_int_equal(red_pixels(), 8 * 8);
}

static void the_chunks_of_an_edit_change_together(void **state) {
    (void)state;
    make_world(false);
    assert_ok(wn_voxel_fill_box(rig.world, BOX(-20, -20, -20, 20, 0, 20), STONE));
    assert_ok(start_stream((wn_voxel_stream_desc){.upload_bytes = 1}));
    look(3, 9, 2, 0, 0, 0);
    assert_ok(update(WN_VOXEL_UPDATE_WAIT));
    const picture before = shoot();
    assert_ok(wn_voxel_fill_box(rig.world, BOX(-4, -1, -4, 4, 0, 4), GRASS));
    int frames = 0;
    for (next_frame(); !stream_stats().settled; next_frame(), frames++) {
        const picture during = shoot();
        assert_int_equal(count_differences(&before, &during, 0), 0);
    }
    assert_true(frames > 4 && red_pixels() > 1000);
}

static void the_memory_cap_holds_and_detail_gives_way(void **state) {
    (void)state;
    enum { CAP = 11 << 20 };
    make_world(true);
    assert_fails(start_stream((wn_voxel_stream_desc){.max_bytes = 4 << 20}), WN_ERROR_LIMIT,
                 "max_bytes");
    assert_ok(start_stream((wn_voxel_stream_desc){.max_bytes = CAP, .threads = 2}));
    const uint64_t arena_before = renderer_stats().arena_bytes;
    rig.cell_pixels = 0.5f;
    for (int frame = 0; frame < 40; frame++) {
        look(9 * (float)frame, 20, 0, 9 * (float)frame, 0, 30);
        if (frame == 30) { /* edits eat into the room */
            assert_ok(wn_voxel_fill_sphere(rig.world, (double[]){0, -900, 0}, 150, SOIL));
        }
        assert_ok(update(frame == 10 ? WN_VOXEL_UPDATE_WAIT : 0));
        wn_workers_wait(&rig.stream->workers);
        const uint64_t gpu_bytes = frame < 30 ? renderer_stats().arena_bytes - arena_before
                                              : renderer_stats().geometry_bytes;
        assert_in_range(rig.heap.bytes + gpu_bytes, 0, CAP);
        assert_in_range(stream_stats().bytes, 0, CAP);
    }
    assert_ok(update(WN_VOXEL_UPDATE_WAIT));
    assert_true(stream_stats().cell_pixels > 1 && stream_stats().bytes > CAP / 4 * 3);
    assert_no_gaps();

    /* It then stays as it is, and goes back to what was asked once there is room. */
    const uint64_t meshed = stream_stats().meshed;
    assert_ok(update(WN_VOXEL_UPDATE_WAIT));
    assert_int_equal(stream_stats().meshed, meshed);
    look(0, 1e6f, 0, 0, 0, 1000);
    assert_ok(update(WN_VOXEL_UPDATE_WAIT));
    assert_true(stream_stats().cell_pixels == 0.5f);
}

static void work_is_ranked_anew_and_cancelled_as_the_camera_moves(void **state) {
    (void)state;
    make_world(true);
    assert_ok(start_stream((wn_voxel_stream_desc){.threads = 1}));
    rig.cell_pixels = 0.4f;
    look(0, 300, 0, 0, 0, 1);
    assert_ok(update(WN_VOXEL_UPDATE_WAIT));

    /* Level 0 is asked for around one place, and before any is made, around another. */
    wn_lock(&rig.gate);
    rig.log_count = 0;
    const float places[] = {-32, 96, 200};
    for (int i = 0; i < 3; i++) {
        look(places[i], 200 - 45 * (float)i, 0, places[i], 0, 1);
        assert_ok(update(0));
    }
    wn_unlock(&rig.gate);
    wn_workers_wait(&rig.stream->workers);
    size_t far_first = 0;
    for (size_t i = 0; i < 20; i++) {
        const wn_voxel_node node = rig.log[i];
        far_first += node.place[0] * (32 << node.level) < 0;
    }
    assert_true(rig.log_count > 40 && far_first <= 9); /* one job had begun, with its neighbours */

    look(0, 300, 0, 0, 0, 1);
    assert_ok(update(0));
    wn_lock(&rig.gate);
    look(9000, 10, 0, 9000, 0, 1);
    assert_ok(update(0));
    const uint64_t cancelled = stream_stats().cancelled, meshed = stream_stats().meshed;
    look(0, 1e6f, 0, 0, 0, 1000);
    assert_ok(update(0));
    wn_unlock(&rig.gate);
    assert_ok(update(WN_VOXEL_UPDATE_WAIT));
    assert_true(stream_stats().cancelled > cancelled && stream_stats().meshed == meshed);
}

static void edits_and_saves_are_safe_while_the_threads_read(void **state) {
    (void)state;
    demo_random random = {4};
    make_world(true);
    assert_ok(start_stream((wn_voxel_stream_desc){0}));
    for (int frame = 0; frame < 100; frame++) {
        const float x = 3 * (float)frame;
        look(x, 12, 0, x + 9, 0, 0);
        const double center[3] = {x + demo_random_between(&random, 0, 30), -2,
                                  demo_random_between(&random, -20, 20)};
        assert_ok(wn_voxel_fill_sphere(rig.world, center, 4, (uint16_t)(frame % 2 ? AIR : GRASS)));
        if (frame % 25 == 0) {
            assert_ok(save_as(rig.world, frame % 50 ? NULL : "streamed.wnw"));
        }
        assert_ok(update(frame == 9 ? WN_VOXEL_UPDATE_WAIT : 0));
    }
    look(300, 12, 0, 280, 0, 0);
    assert_ok(update(WN_VOXEL_UPDATE_WAIT));
    const picture followed = shoot();
    wn_voxel_stream_destroy(rig.stream);
    assert_ok(start_stream((wn_voxel_stream_desc){0}));
    rig.cell_pixels = 2.5f; /* as far as the first stream may have kept its levels */
    assert_ok(update(WN_VOXEL_UPDATE_WAIT));
    const picture fresh = shoot();
    assert_true(count_color(&fresh, 255, 0, 0) > 100);
    assert_in_range(count_differences(&followed, &fresh, 0), 0, 20);
}

static void a_chunk_that_fails_is_reported_and_its_parent_stays(void **state) {
    (void)state;
    make_world(true);
    rig.failing_level = 2;
    assert_ok(start_stream((wn_voxel_stream_desc){0}));
    look(0, 20, 0, 0, 0, 1);
    assert_fails(update(WN_VOXEL_UPDATE_WAIT), WN_ERROR_FORMAT, "of level 2");
    for (int failures = 0; update(WN_VOXEL_UPDATE_WAIT) != WN_OK; failures++) {
        assert_in_range(failures, 0, 100);
    }
    const picture shot = shoot();
    assert_int_equal(count_color(&shot, 0, 255, 0), CANVAS * CANVAS);

    rig.cell_pixels = NAN;
    assert_fails(update(0), WN_ERROR_ARGUMENT, "cell_pixels");
    assert_fails(wn_voxel_stream_update(rig.stream, NULL, NULL), WN_ERROR_ARGUMENT, "camera");
    assert_fails(start_stream((wn_voxel_stream_desc){.threads = 65}), WN_ERROR_LIMIT, "threads");
    assert_fails(start_stream((wn_voxel_stream_desc){.cell_size = -1}), WN_ERROR_ARGUMENT,
                 "cell_size");
}

static void it_recovers_from_any_refused_allocation(void **state) {
    (void)state;
    make_world(false);
    assert_ok(wn_voxel_fill_box(rig.world, BOX(0, 0, 0, 2, 2, 2), GRASS));
    look(11, 21, 46, 11, 21, 0);
    bool refused = true;
    for (uint32_t nth = 1; refused; nth++) {
        const wn_voxel_stream_desc placed = {.threads = 1, .origin = {8, 18, 28}, .cell_size = 3};
        rig.heap.fail_countdown = nth;
        if (start_stream(placed) != WN_OK) {
            assert_ok(start_stream(placed));
        }
        fixture_heap()->fail_countdown = nth;
        for (wn_result result; (result = update(WN_VOXEL_UPDATE_WAIT)) != WN_OK;) {
            assert_int_equal(result, WN_ERROR_MEMORY);
        }
        refused = rig.heap.fail_countdown == 0;
        rig.heap.fail_countdown = fixture_heap()->fail_countdown = 0;
        assert_int_equal(red_pixels(), 24 * 24);
        wn_voxel_stream_destroy(rig.stream);
        rig.stream = NULL;
    }
}

static void it_recovers_when_the_renderer_is_refused_memory(void **state) {
    (void)state;
    make_world(false);
    assert_ok(wn_voxel_fill_box(rig.world, BOX(0, 0, 0, 6, 6, 6), GRASS));
    look(3, 3, 18, 3, 3, 0);
    glm_vec3_one(studio.sky.ambient_above);
    glm_vec3_one(studio.sky.ambient_below);
    const wn_voxel_stream_desc desc = {sizeof desc, rig.world, LOCKED_ALLOCATOR, .threads = 1};
    for (int on_gpu = 0; on_gpu < 2; on_gpu++) {
        sabotage plan = {.on_gpu = on_gpu};
        wn_renderer *renderer = NULL; /* a new one, whose buffers all have to grow */
        assert_ok(wn_renderer_create(fixture_context(), NULL, &renderer));
        assert_survives(&plan, wn_voxel_stream_create(renderer, &desc, &rig.stream));
        assert_survives(&plan, update(WN_VOXEL_UPDATE_WAIT));
        assert_true(plan.refusals > 2);
        assert_ok(wn_renderer_draw(renderer, &studio.camera, &studio.frame));
        const picture seen = canvas_read(studio.canvas);
        assert_int_equal(count_color(&seen, 0, 0, 0), CANVAS * CANVAS - 24 * 24);
        wn_renderer_destroy(renderer);
        rig.stream = NULL;
    }
}

static void a_lost_context_fails_the_update_that_waits(void **state) {
    (void)state;
    make_world(true);
    const wn_voxel_stream_desc desc = {sizeof desc, rig.world, LOCKED_ALLOCATOR, .threads = 2};
    wn_renderer *renderer = doomed_renderer();
    assert_ok(wn_voxel_stream_create(renderer, &desc, &rig.stream));
    strict_lose_context(fixture_strict());
    assert_fails(update(WN_VOXEL_UPDATE_WAIT), WN_ERROR_DEVICE, "lost");
    fixture_pop();
    rig.stream = NULL;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stream_test(
            the_memory_cap_holds_and_detail_gives_way), /* first, while the arena is empty */
        stream_test(a_thin_chunk_is_culled_by_its_box),
        stream_test(chunks_10_000_km_out_meet_as_they_do_at_the_origin),
        stream_test(no_background_shows_through_the_step_between_levels),
        stream_test(no_frame_of_a_flight_has_a_gap_or_passes_the_budget),
        stream_test(an_edit_shows_within_two_frames_at_every_level_and_stays),
        stream_test(a_block_built_in_the_open_is_never_shown_enlarged),
        stream_test(the_chunks_of_an_edit_change_together),
        stream_test(work_is_ranked_anew_and_cancelled_as_the_camera_moves),
        stream_test(edits_and_saves_are_safe_while_the_threads_read),
        stream_test(a_chunk_that_fails_is_reported_and_its_parent_stays),
        stream_test(it_recovers_from_any_refused_allocation),
        stream_test(it_recovers_when_the_renderer_is_refused_memory),
        stream_test(a_lost_context_fails_the_update_that_waits),
    };
    void *folder;
    if (enter_scratch_folder(&folder) != 0) {
        return 1;
    }
    const int failures = cmocka_run_group_tests(tests, fixture_open, fixture_close);
    return leave_scratch_folder(&folder) | failures;
}

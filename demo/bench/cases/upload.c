/* Ways to bring a frame's moves to the GPU. Each is followed by the same prepare, and a turn is
 * several frames in a row, so that the CPU can run ahead of the GPU as it does in a game. */
#include "app/headless.h"
#include "cases.h"
#include "plain/cullers.h"

enum { USUAL_OBJECTS = 100000, FRAMES_A_TURN = 6, RINGS = 3, ROUTES = RINGS + 2 };

typedef struct route {
    wn_context *context;
    winnow_culler *culler;

    /* Without the ring, moves go through a buffer of the host's and wn_objects_update_gpu. */
    GLuint buffer;
    plain_move_record *records;
    bool orphans;
} route;

static bool move_through_buffer(route *r) {
    const plain *world = r->culler->world;
    GLsizeiptr bytes = (GLsizeiptr)(world->mover_count * sizeof *r->records);
    if (r->orphans) {
        glNamedBufferData(r->buffer, bytes, NULL, GL_STREAM_DRAW);
        plain_move_record *mapped = glMapNamedBufferRange(
            r->buffer, 0, bytes, GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
        if (!mapped)
            return bench_fail(r->culler->b, "an orphaned buffer could not be mapped");
        plain_pack_moves(world, mapped);
        glUnmapNamedBuffer(r->buffer);
    } else {
        plain_pack_moves(world, r->records);
        glNamedBufferSubData(r->buffer, 0, bytes, r->records);
    }

    wn_gpu_update_desc update = {
        .struct_size = sizeof update,
        .indices = {r->buffer, sizeof *r->records, offsetof(plain_move_record, object)},
        .transforms = {r->buffer, sizeof *r->records, offsetof(plain_move_record, rows)},
        .count = world->mover_count,
        .format = WN_TRANSFORM_ROWS};
    return bench_ok(r->culler->b, wn_objects_update_gpu(r->culler->scene, &update));
}

static bool play_turn(void *user, uint32_t turn) {
    route *r = user;
    bool ok = true;
    for (int frame = 0; ok && frame < FRAMES_A_TURN; frame++) {
        ok = r->buffer ? move_through_buffer(r) && winnow_culler_prepare(r->culler)
                       : winnow_culler_frame(r->culler, turn);
        ok = ok && bench_ok(r->culler->b, wn_frame_end(r->context));
    }
    return ok;
}

static bool advance(void *user, uint32_t turn) {
    plain *world = user;
    viewpoint_on_ground(world->side, turn, &world->views[0]);
    plain_advance(world);
    return true;
}

/* The rings come first, with the most frames in flight first. */
static bool open_route(bench *b, plain *world, int index, route *r) {
    wn_context_desc desc = {.struct_size = sizeof desc,
                            .get_proc = headless_get_proc,
                            .frames_in_flight = index < RINGS ? (uint32_t)(RINGS - index) : 0};
    if (!bench_ok(b, wn_context_create(&desc, &r->context)))
        return false;
    r->culler = winnow_culler_create(b, r->context, world);
    if (index >= RINGS) {
        r->orphans = index > RINGS;
        r->records = bench_alloc(b, world->mover_count, sizeof *r->records);
        glCreateBuffers(1, &r->buffer);
        glNamedBufferData(r->buffer, (GLsizeiptr)(world->mover_count * sizeof *r->records), NULL,
                          GL_STREAM_DRAW);
    }
    return !bench_failed(b);
}

static bool check_routes(bench *b, const plain *world, const route *routes) {
    listing listings[2];
    uint32_t differences = 0;
    bool ok = listing_create(b, world, &listings[0]) && listing_create(b, world, &listings[1]);
    for (int i = 0; ok && i < ROUTES; i++) {
        ok = winnow_culler_read(routes[i].culler, 0, &listings[i > 0]);
        if (ok && i > 0)
            differences += listing_differences(world, world->views, &listings[0], &listings[1]);
    }
    bench_agree(b, "all five list the same objects", differences == 0);
    return ok;
}

bool bench_upload(bench *b) {
    static const char *const names[ROUTES] = {"ring-3", "ring-2", "ring-1", "buffer-sub-data",
                                              "orphaning"};
    plain *world = plain_create(
        b, (plain_desc){.objects = bench_objects(b, USUAL_OBJECTS), .moving_share = 1.0});
    route routes[ROUTES] = {{0}};
    bench_rival rivals[ROUTES];
    bool ok = world != NULL;
    for (int i = 0; ok && i < ROUTES; i++) {
        ok = open_route(b, world, i, &routes[i]);
        rivals[i] = (bench_rival){
            .name = names[i], .frame = play_turn, .user = &routes[i], .context = routes[i].context};
    }
    ok = ok &&
         bench_race(b, &(bench_race_desc){.rivals = rivals,
                                          .rival_count = ROUTES,
                                          .before = advance,
                                          .user = world,
                                          .warm_up = 2,
                                          .frames = 10,
                                          .idle_only = true}) &&
         check_routes(b, world, routes);

    for (int i = 0; i < ROUTES; i++) {
        glDeleteBuffers(1, &routes[i].buffer);
        wn_context_destroy(routes[i].context);
    }
    return ok;
}

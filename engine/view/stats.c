#include "view/stats.h"

#include "view/view.h"

enum { SENT_WORDS = WN_WORK_DROPPED + 1 };

static wn_result create_clock(wn_context *context, wn_clock *clock) {
    for (size_t i = 0; i < 4; i++) {
        GLuint *query = &clock->queries[i / 2][i % 2];
        context->gl.CreateQueries(GL_TIMESTAMP, 1, query);
        if (!*query) {
            return WN_FAIL(WN_ERROR_MEMORY, "the driver refused a timer");
        }
        context->gl.ObjectLabel(GL_QUERY, *query, -1, "winnow view timer");
    }
    return WN_OK;
}

static void destroy_clock(wn_context *context, const wn_clock *clock) {
    context->gl.DeleteQueries(2, clock->queries[0]);
    context->gl.DeleteQueries(2, clock->queries[1]);
}

wn_result wn_stats_create(wn_view *view) {
    wn_stats *stats = &view->stats;
    WN_TRY(wn_readback_create(view->context, &stats->readback, SENT_WORDS * sizeof(uint32_t),
                              "winnow view stats"));
    for (uint32_t slot = 0; slot < stats->readback.part_count; slot++) {
        WN_TRY(create_clock(view->context, &stats->sent[slot]));
    }
    return create_clock(view->context, &stats->running);
}

void wn_stats_destroy(wn_view *view) {
    wn_stats *stats = &view->stats;
    for (uint32_t slot = 0; slot < stats->readback.part_count; slot++) {
        destroy_clock(view->context, &stats->sent[slot]);
    }
    destroy_clock(view->context, &stats->running);
    wn_readback_destroy(view->context, &stats->readback);
}

void wn_stats_start_clock(wn_view *view) {
    view->stats.running.pairs = 0;
    wn_stats_resume_clock(view);
}

void wn_stats_resume_clock(wn_view *view) {
    const wn_clock *clock = &view->stats.running;
    view->context->gl.QueryCounter(clock->queries[clock->pairs][0], GL_TIMESTAMP);
}

void wn_stats_stop_clock(wn_view *view) {
    wn_clock *clock = &view->stats.running;
    view->context->gl.QueryCounter(clock->queries[clock->pairs++][1], GL_TIMESTAMP);
}

/* The fence that brought the counters came after these timestamps, so reading them cannot stall. */
static uint64_t elapsed(wn_context *context, const wn_clock *clock) {
    wn_bind_buffer(context, GL_QUERY_BUFFER, 0);
    uint64_t sum = 0;
    for (uint32_t pair = 0; pair < clock->pairs; pair++) {
        GLuint64 start = 0, stop = 0;
        context->gl.GetQueryObjectui64v(clock->queries[pair][0], GL_QUERY_RESULT, &start);
        context->gl.GetQueryObjectui64v(clock->queries[pair][1], GL_QUERY_RESULT, &stop);
        sum += stop > start ? stop - start : 0;
    }
    return sum;
}

static wn_result collect(wn_view *view, bool wait) {
    wn_stats *stats = &view->stats;
    wn_arrival arrival;
    const wn_result result = wn_readback_newest(view->context, &stats->readback, wait, &arrival);
    if (result != WN_OK) {
        return result == WN_NOT_READY ? WN_OK : result;
    }
    const uint32_t *words = arrival.bytes;
    /* A read between a prepare's two passes has had the first one's time already. */
    const uint64_t earlier = stats->latest.prepare == arrival.tag ? stats->latest.gpu_ns : 0;
    stats->latest = (wn_view_stats){
        .prepare = arrival.tag,
        .triangles = (uint64_t)words[WN_WORK_TRIANGLES + 1] << 32 | words[WN_WORK_TRIANGLES],
        .gpu_ns = earlier + elapsed(view->context, &stats->sent[arrival.part]),
        .listed =
            words[WN_WORK_INSTANCES] + words[WN_WORK_INSTANCES + 1] - words[WN_WORK_UNCOUNTED],
        .dropped = words[WN_WORK_DROPPED],
        .tested = (uint64_t)words[WN_WORK_LAUNCH + 3] * WN_CLUSTER_SLOTS,
    };
    return WN_OK;
}

wn_result wn_stats_send(wn_view *view) {
    wn_stats *stats = &view->stats;
    if (!stats->unsent) {
        return WN_OK;
    }
    if (wn_readback_full(&stats->readback)) {
        WN_TRY(collect(view, false));
    }
    const uint32_t slot = wn_readback_next_part(&stats->readback);
    WN_TRY(wn_readback_push(view->context, &stats->readback,
                            wn_part(view->work, 0, SENT_WORDS * sizeof(uint32_t)), view->prepares));
    const wn_clock idle = stats->sent[slot];
    stats->sent[slot] = stats->running;
    stats->running = idle;
    stats->running.pairs = 0;
    stats->unsent = false;
    return WN_OK;
}

static wn_result read_stats(wn_view *view, bool wait, wn_view_stats *stats) {
    WN_TRY(wn_check_output("stats", stats));
    WN_CHECK(!wait || view->prepares > 0, "the view has not been prepared");
    if (wait) {
        WN_TRY(wn_stats_send(view));
    }
    WN_TRY(collect(view, wait));
    if (view->stats.latest.prepare == 0) {
        return WN_NOT_READY;
    }
    wn_write_output(stats, &view->stats.latest, sizeof *stats);
    return WN_OK;
}

wn_result wn_view_read_stats(wn_view *view, bool wait, wn_view_stats *stats) {
    WN_REQUIRE(view);
    return WN_CALL(view->context, read_stats(view, wait, stats));
}

#include "simulated_gpu.h"

#include <math.h>
#include <string.h>

#include "bench.h"

enum { MAX_UNFLUSHED = 1024, MAX_MARKS = 4096 };

static const double call_ms = 0.001, dispatch_ms = 0.23;
static const double gpu_epoch_ms = 7e6; /* the two clocks do not start together */

/* A query or a fence: when the GPU passes it, or infinity until it is flushed. */
typedef struct mark {
    double ms;
} mark;

typedef struct command {
    double cost_ms;
    mark *passes; /* may be NULL */
} command;

static struct {
    simulated_desc desc;
    simulated_counts counts;
    double cpu_ms, gpu_ms; /* now, and when the GPU will have run all that was flushed */
    double warmth_ms;

    command unflushed[MAX_UNFLUSHED];
    size_t unflushed_count;
    mark queries[MAX_MARKS], fences[MAX_MARKS];
    size_t fence_count;
} sim;

double bench_now_ms(void) {
    return sim.cpu_ms;
}

static double speed(void) {
    if (sim.desc.throttles)
        return 1.0 - fmod(sim.gpu_ms, 700.0) / 2100.0;
    return sim.desc.ramp_ms > 0.0 ? (1.0 + 2.0 * sim.warmth_ms / sim.desc.ramp_ms) / 3.0 : 1.0;
}

static void execute(const command *next, double arrival_ms) {
    const double idle_ms = fmax(arrival_ms - sim.gpu_ms, 0.0);
    sim.counts.idle_ms += idle_ms;
    sim.warmth_ms = fmax(sim.warmth_ms - idle_ms, 0.0);

    const double busy_ms = next->cost_ms / speed();
    sim.warmth_ms = fmin(sim.warmth_ms + busy_ms, sim.desc.ramp_ms);
    sim.gpu_ms += idle_ms + busy_ms;
    if (next->passes)
        next->passes->ms = sim.gpu_ms;
}

static void GLAD_API_PTR flush(void) {
    sim.cpu_ms += call_ms;
    for (size_t i = 0; i < sim.unflushed_count; i++)
        execute(&sim.unflushed[i], sim.cpu_ms + sim.desc.submit_latency_ms);
    sim.unflushed_count = 0;
}

static void record(double cost_ms, mark *passes) {
    if (sim.unflushed_count == MAX_UNFLUSHED)
        flush();
    sim.cpu_ms += call_ms;
    sim.unflushed[sim.unflushed_count++] = (command){cost_ms, passes};
    if (passes)
        passes->ms = INFINITY;
}

static void wait_until(double ms) {
    assert_true(isfinite(ms)); /* a real driver might wait for ever */
    if (ms > sim.cpu_ms)
        sim.cpu_ms = ms + sim.desc.wake_latency_ms;
}

static void GLAD_API_PTR finish(void) {
    sim.counts.stalls++;
    flush();
    wait_until(sim.gpu_ms);
}

static void GLAD_API_PTR dispatch(GLuint x, GLuint y, GLuint z) {
    record(dispatch_ms * x * y * z, NULL);
}

static void GLAD_API_PTR query_counter(GLuint query, GLenum target) {
    assert_int_equal(target, GL_TIMESTAMP);
    record(0.0, &sim.queries[query % MAX_MARKS]);
}

static void GLAD_API_PTR get_query(GLuint query, GLenum name, GLuint64 *value) {
    const mark *asked = &sim.queries[query % MAX_MARKS];
    const bool ready = asked->ms <= sim.cpu_ms;
    if (name == GL_QUERY_RESULT_AVAILABLE) {
        *value = ready;
        return;
    }
    sim.counts.stalls += !ready;
    wait_until(asked->ms);
    *value = (GLuint64)llround(1e6 * (gpu_epoch_ms + asked->ms));
}

static GLsync GLAD_API_PTR fence_sync(GLenum condition, GLbitfield flags) {
    (void)condition;
    (void)flags;
    mark *fence = &sim.fences[sim.fence_count++ % MAX_MARKS];
    record(0.0, fence);
    return (GLsync)fence;
}

static GLenum GLAD_API_PTR client_wait_sync(GLsync sync, GLbitfield flags, GLuint64 timeout_ns) {
    const mark *fence = (const mark *)sync;
    if (isinf(fence->ms) && (flags & GL_SYNC_FLUSH_COMMANDS_BIT))
        flush();
    if (fence->ms <= sim.cpu_ms)
        return GL_ALREADY_SIGNALED;
    if (timeout_ns == 0)
        return GL_TIMEOUT_EXPIRED;
    wait_until(fence->ms);
    return GL_CONDITION_SATISFIED;
}

static void GLAD_API_PTR delete_sync(GLsync sync) {
    (void)sync;
}

static void GLAD_API_PTR get_integer64(GLenum name, GLint64 *value) {
    if (name == GL_TIMESTAMP)
        *value = llround(1e6 * (gpu_epoch_ms + sim.cpu_ms));
    else
        ((PFNGLGETINTEGER64VPROC)strict_host_proc("glGetInteger64v"))(name, value);
}

static const GLubyte *GLAD_API_PTR get_string(GLenum name) {
    if (name == GL_RENDERER)
        return (const GLubyte *)"a simulated GPU";
    return ((PFNGLGETSTRINGPROC)strict_host_proc("glGetString"))(name);
}

wn_gl_proc simulated_get_proc(const char *name) {
    static const struct {
        const char *name;
        wn_gl_proc function;
    } replaced[] = {{"glFlush", (wn_gl_proc)flush},
                    {"glFinish", (wn_gl_proc)finish},
                    {"glDispatchCompute", (wn_gl_proc)dispatch},
                    {"glQueryCounter", (wn_gl_proc)query_counter},
                    {"glGetQueryObjectui64v", (wn_gl_proc)get_query},
                    {"glFenceSync", (wn_gl_proc)fence_sync},
                    {"glClientWaitSync", (wn_gl_proc)client_wait_sync},
                    {"glDeleteSync", (wn_gl_proc)delete_sync},
                    {"glGetInteger64v", (wn_gl_proc)get_integer64},
                    {"glGetString", (wn_gl_proc)get_string}};
    for (size_t i = 0; i < sizeof replaced / sizeof *replaced; i++) {
        if (strcmp(replaced[i].name, name) == 0)
            return replaced[i].function;
    }
    return strict_host_proc(name);
}

void simulated_start(const simulated_desc *desc) {
    memset(&sim, 0, sizeof sim);
    sim.desc = *desc;
    gladLoadGL(simulated_get_proc);
}

void simulated_stop(void) {
    gladLoadGL(strict_host_proc);
}

void simulated_work(double cpu_ms, double gpu_ms) {
    sim.cpu_ms += cpu_ms;
    record(gpu_ms, NULL);
}

simulated_counts simulated_read_counts(void) {
    return sim.counts;
}

#include "harness/ballast.h"

#include <math.h>

#include "embedded/bench/ballast.comp.h"
#include "harness/session.h"

enum { THREADS = 64, MOST_DISPATCHES = 512, WAIT_SECONDS = 120 };

static const double guessed_dispatch_ms = 0.2;

bool ballast_create(bench *b, ballast *self) {
    *self = (ballast){.b = b, .dispatch_ms = guessed_dispatch_ms, .measured_ms = NAN};
    glCreateQueries(GL_TIMESTAMP, 2, self->running.timestamps);
    glCreateQueries(GL_TIMESTAMP, 2, self->finished.timestamps);
    glCreateBuffers(1, &self->buffer);
    glNamedBufferStorage(self->buffer, THREADS * sizeof(GLuint), NULL, 0);
    self->kernel = bench_compile(b, "ballast", bench_ballast_comp);
    return self->kernel != 0;
}

void ballast_destroy(ballast *self) {
    glDeleteQueries(2, self->running.timestamps);
    glDeleteQueries(2, self->finished.timestamps);
    glDeleteBuffers(1, &self->buffer);
    glDeleteProgram(self->kernel);
}

/* The barriers keep the dispatches from running beside each other, or beside the next frame. */
static void queue_load(ballast *self, double ms) {
    ballast_load *load = &self->running;
    load->dispatches = (uint32_t)fmin(ceil(ms / self->dispatch_ms), MOST_DISPATCHES);
    glUseProgram(self->kernel);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, self->buffer);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    glQueryCounter(load->timestamps[0], GL_TIMESTAMP);
    for (uint32_t i = 0; i < load->dispatches; i++) {
        glDispatchCompute(1, 1, 1);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    }
    glQueryCounter(load->timestamps[1], GL_TIMESTAMP);
    glUseProgram(0);
    glFlush();
}

/* A load that another program interrupted looks slow, so the estimate rises only by steps. */
static void measure_finished_load(ballast *self) {
    const ballast_load *load = &self->finished;
    if (load->dispatches == 0)
        return;
    double ms = bench_ms_between(bench_timestamp(load->timestamps[0]),
                                 bench_timestamp(load->timestamps[1]));
    if (ms <= 0.0)
        return;
    self->measured_ms = ms / load->dispatches;
    self->dispatch_ms = fmin(self->measured_ms, 1.1 * self->dispatch_ms);
}

bool ballast_hold(ballast *self, double ms) {
    const ballast_load spare = self->finished;
    self->finished = self->running;
    self->running = spare;

    /* Without the flush, a driver may signal the fence only when the ballast is over too. */
    GLsync earlier_work = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    queue_load(self, ms);
    GLenum status = glClientWaitSync(earlier_work, 0, WAIT_SECONDS * (GLuint64)1000000000);
    glDeleteSync(earlier_work);
    if (status != GL_ALREADY_SIGNALED && status != GL_CONDITION_SATISFIED)
        return bench_fail(self->b, "the GPU did not finish a frame in %d s", WAIT_SECONDS);
    measure_finished_load(self);
    return true;
}

bool ballast_ran_out(const ballast *self) {
    GLuint64 reached = GL_FALSE;
    glGetQueryObjectui64v(self->running.timestamps[1], GL_QUERY_RESULT_AVAILABLE, &reached);
    return reached;
}

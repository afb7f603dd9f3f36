#include "harness/progress.h"

#include <stdio.h>

#include "bench.h"
#include "common/system.h"

enum { LINE_WIDTH = 78, TERMINAL_PERIOD_MS = 100, LOG_PERIOD_MS = 10000 };

bench_meter bench_meter_start(const char *name, unsigned number, unsigned count, bool quiet) {
    bench_meter meter = {
        .shown_ms = bench_now_ms(), .quiet = quiet, .on_terminal = demo_stderr_is_terminal()};
    snprintf(meter.title, sizeof meter.title, "[%u/%u] %s", number, count, name);
    if (!quiet && meter.on_terminal)
        fputs(meter.title, stderr);
    return meter;
}

void bench_meter_show(bench_meter *meter, const char *step, uint32_t done, uint32_t total) {
    double now = bench_now_ms();
    double period = meter->on_terminal ? TERMINAL_PERIOD_MS : LOG_PERIOD_MS;
    if (meter->quiet || now - meter->shown_ms < period)
        return;
    meter->shown_ms = now;

    char line[160];
    if (total > 0)
        snprintf(line, sizeof line, "%s: %s, %u of %u", meter->title, step, done, total);
    else
        snprintf(line, sizeof line, "%s: %s", meter->title, step);
    if (meter->on_terminal)
        fprintf(stderr, "\r%-*.*s", LINE_WIDTH, LINE_WIDTH, line);
    else
        fprintf(stderr, "%s\n", line);
}

void bench_meter_clear(const bench_meter *meter) {
    if (!meter->quiet && meter->on_terminal)
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
}

#include "harness/progress.h"

#include <stdio.h>

#include "bench.h"
#include "common/error.h"
#include "common/system.h"

enum { LINE_WIDTH = 78, TERMINAL_PERIOD_MS = 100, LOG_PERIOD_MS = 10000 };

/* In one write: MinGW's fprintf makes one for each character, and each waits for the console. */
static void overwrite_line(const char *text, const char *end) {
    char line[LINE_WIDTH + 3];
    snprintf(line, sizeof line, "\r%-*.*s%s", LINE_WIDTH, LINE_WIDTH, text, end);
    fputs(line, stderr);
}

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
        overwrite_line(line, "");
    else
        demo_print_line(stderr, "%s", line);
}

void bench_meter_clear(const bench_meter *meter) {
    if (!meter->quiet && meter->on_terminal)
        overwrite_line("", "\r");
}

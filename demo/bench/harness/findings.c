/* Turns what a case found into its entry in the report. */
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness/session.h"
#include "report/report.h"

bench_summary bench_summary_of(bench *b, const double *values, size_t count) {
    bench_resource *memory = NULL;
    double *scratch = bench_alloc_in(b, &memory, count, sizeof *scratch);
    bench_summary summary = bench_summarize(values, scratch ? count : 0, scratch);
    bench_release(&memory);
    return summary;
}

/* Comparing within a frame cancels whatever slowed the machine down during that frame. */
static bench_summary paired_ratios(bench *b, const double *ms, const double *subject_ms,
                                   size_t count) {
    double *ratios = bench_alloc(b, count, sizeof *ratios);
    for (size_t i = 0; ratios && i < count; i++)
        ratios[i] = ms[i] / subject_ms[i];
    return bench_summarize(ratios, ratios ? count : 0, ratios);
}

static void record_subject(cJSON *entry, const bench_series *subject) {
    json_set_number(entry, "frames", (double)subject->count);
    json_set_number(entry, "median_ms", subject->time.median);
    json_set_number(entry, "p99_ms", subject->time.p99);
    json_set_number(entry, "worst_ms", subject->time.worst);
    json_set_number(entry, "noise", subject->time.noise);
    json_set_numbers(entry, "frames_ms", subject->ms, subject->count);
    cJSON_AddObjectToObject(entry, "baselines");
    cJSON_AddObjectToObject(entry, "ratios");
}

static void record_baseline(cJSON *times, cJSON *ratios, const char *name, double ms,
                            bench_summary ratio) {
    json_set_number(times, name, ms);
    cJSON *entry = cJSON_AddObjectToObject(ratios, name);
    json_set_number(entry, "median", ratio.median);
    json_set_number(entry, "noise", ratio.noise);
}

void bench_record_gpu_baseline(bench *b, const char *name, const double *ms,
                               const double *subject_ms, size_t count) {
    if (!json_member(b->result, "gpu_baselines")) {
        cJSON_AddObjectToObject(b->result, "gpu_baselines");
        cJSON_AddObjectToObject(b->result, "gpu_ratios");
    }
    record_baseline(json_member(b->result, "gpu_baselines"), json_member(b->result, "gpu_ratios"),
                    name, bench_summary_of(b, ms, count).median,
                    paired_ratios(b, ms, subject_ms, count));
}

bool bench_record_series(bench *b, cJSON *entry, const char *name, const double *ms,
                         const double *subject_ms, size_t count) {
    if (b->series_count == BENCH_MAX_RIVALS)
        return bench_fail(b, "more than %d rivals", BENCH_MAX_RIVALS);
    double *copy = bench_alloc(b, count, sizeof *copy);
    if (!copy)
        return false;
    const bench_series *subject = &b->series[0];
    bench_series *series = &b->series[b->series_count++];
    snprintf(series->name, sizeof series->name, "%s", name);
    series->ms = memcpy(copy, ms, count * sizeof *ms);
    series->count = count;
    series->time = bench_summary_of(b, ms, count);
    series->ratio =
        paired_ratios(b, ms, subject_ms, count < subject->count ? count : subject->count);

    if (b->series_count == 1)
        record_subject(entry, series);
    else
        record_baseline(json_member(entry, "baselines"), json_member(entry, "ratios"), series->name,
                        series->time.median, series->ratio);
    return !b->failed;
}

bool bench_samples(bench *b, const char *name, const double *ms, size_t count) {
    if (count == 0)
        return bench_fail(b, "%s has no samples", name);
    bool is_subject = b->series_count == 0;
    if (is_subject)
        cJSON_AddStringToObject(b->result, "subject", name);
    return bench_record_series(b, b->result, name, ms, is_subject ? ms : b->series[0].ms, count);
}

static const bench_series *find_series(const bench *b, const char *name) {
    for (size_t i = 0; i < b->series_count; i++) {
        if (!name || strcmp(b->series[i].name, name) == 0)
            return &b->series[i];
    }
    return NULL;
}

const double *bench_judged_ms(const bench *b, size_t *count) {
    *count = b->series[0].count;
    return b->series[0].ms;
}

double bench_median_ms(const bench *b, const char *rival) {
    const bench_series *series = find_series(b, rival);
    return series ? series->time.median : (double)NAN;
}

double bench_p99_ms(const bench *b, const char *rival) {
    const bench_series *series = find_series(b, rival);
    return series ? series->time.p99 : (double)NAN;
}

double bench_ratio(const bench *b, const char *rival) {
    const bench_series *series = find_series(b, rival);
    return series ? series->ratio.median : (double)NAN;
}

static cJSON *add_quantity(bench *b, const char *list, const char *name, double value,
                           const char *unit) {
    cJSON *quantity = json_append(b->result, list, name);
    json_set_number(quantity, "value", value);
    cJSON_AddStringToObject(quantity, "unit", unit);
    return quantity;
}

void bench_figure(bench *b, const char *name, double value, const char *unit) {
    add_quantity(b, "figures", name, value, unit);
}

double bench_figure_value(const bench *b, const char *name) {
    return json_number(json_find(b->result, "figures", name), "value");
}

void bench_point(bench *b, const char *curve, double objects, double ms) {
    cJSON *point = json_append(b->result, "points", curve);
    json_set_number(point, "objects", objects);
    json_set_number(point, "ms", ms);
}

void bench_calls(bench *b, const char *function, uint32_t median, uint32_t worst) {
    cJSON *calls = json_append(b->result, "calls", function);
    json_set_number(calls, "median", median);
    json_set_number(calls, "worst", worst);
}

cJSON *bench_result(bench *b) {
    return b->result;
}

/* The text may quote a user's, so it is never cut short. */
static void set_text(bench *b, const char *key, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    char *text = length < 0 ? NULL : bench_alloc(b, (size_t)length + 1, 1);
    if (!text)
        return;
    vsnprintf(text, (size_t)length + 1, format, arguments);
    cJSON_DeleteItemFromObjectCaseSensitive(b->result, key);
    cJSON_AddStringToObject(b->result, key, text);
}

void bench_state_summary(bench *b, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_text(b, "summary", format, arguments);
    va_end(arguments);
}

void bench_note(bench *b, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_text(b, "note", format, arguments);
    va_end(arguments);
}

void bench_agree(bench *b, const char *claim, bool holds) {
    cJSON_AddBoolToObject(json_append(b->result, "checks", claim), "holds", holds);
}

void bench_target_at_most(bench *b, const char *name, double value, double limit,
                          const char *unit) {
    cJSON *target = add_quantity(b, "targets", name, value, unit);
    json_set_number(target, "at_most", limit);
    cJSON_AddBoolToObject(target, "met", value <= limit);
}

void bench_target_at_least(bench *b, const char *name, double value, double limit,
                           const char *unit) {
    cJSON *target = add_quantity(b, "targets", name, value, unit);
    json_set_number(target, "at_least", limit);
    cJSON_AddBoolToObject(target, "met", value >= limit);
}

void bench_target_faster(bench *b, const char *rival, double times) {
    char name[BENCH_NAME_SIZE * 2];
    snprintf(name, sizeof name, "faster than %s", rival);
    bench_target_at_least(b, name, bench_ratio(b, rival), times, "x");
}

void bench_judge_budget(bench *b) {
    report_judge(b->result, b->settings->budget_ms);
}

void bench_withhold_verdict(bench *b, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_text(b, "no_verdict", format, arguments);
    va_end(arguments);
    cJSON_DeleteItemFromObjectCaseSensitive(b->result, "budget");
}

#include "report/report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/text_files.h"
#include "report/clean.h"

enum { MAX_REPORT_BYTES = 64 << 20 };

cJSON *report_create(const report_origin *origin) {
    bench_text command = {0};
    text_print(&command, "winnow-bench");
    for (int i = 1; i < origin->argc; i++)
        text_print(&command, strchr(origin->argv[i], ' ') ? " '%s'" : " %s", origin->argv[i]);

    cJSON *report = cJSON_CreateObject();
    json_set_number(report, "version", REPORT_VERSION);
    cJSON_AddStringToObject(report, "command", command.bytes);
    cJSON_AddStringToObject(report, "renderer", origin->renderer);
    cJSON_AddStringToObject(report, "driver", origin->driver);
    cJSON_AddBoolToObject(report, "software", origin->software);
    cJSON_AddBoolToObject(report, "usual_sizes", origin->usual_sizes);
    text_free(&command);
    if (cJSON_AddArrayToObject(report, "cases"))
        return report;
    cJSON_Delete(report);
    return NULL;
}

static bool is_time(const cJSON *value) {
    return cJSON_IsNumber(value) && isfinite(value->valuedouble) && value->valuedouble >= 0.0;
}

/* The members that verdicts and comparisons rest on. */
static const char *fault_of_times(const cJSON *times) {
    if (!is_time(json_member(times, "median_ms")))
        return "a number for \"median_ms\"";
    if (!is_time(json_member(times, "p99_ms")))
        return "a number for \"p99_ms\"";
    JSON_EACH (baseline, times, "baselines") {
        if (!is_time(baseline))
            return "a number for one of its \"baselines\"";
    }
    return cJSON_IsObject(json_member(times, "baselines")) ? NULL : "\"baselines\"";
}

static const char *fault_of(const cJSON *result) {
    return json_text(result, "name")[0] ? fault_of_times(result) : "a \"name\"";
}

static bool check_shape(const cJSON *report, const char *path, demo_error *error) {
    double version = json_number(report, "version");
    if (version > REPORT_VERSION)
        return demo_fail(error, "%s is a report of version %g, and this program reads version %d",
                         path, version, REPORT_VERSION);
    if (version != REPORT_VERSION || !cJSON_IsArray(json_member(report, "cases")))
        return demo_fail(error, "%s is not a report: it lacks \"version\" or \"cases\"", path);

    size_t index = 0;
    JSON_EACH (result, report, "cases") {
        if (fault_of(result))
            return demo_fail(error, "%s: cases[%zu] lacks %s", path, index, fault_of(result));
        const cJSON *queued = json_member(result, "queued");
        if (queued && fault_of_times(queued))
            return demo_fail(error, "%s: cases[%zu].queued lacks %s", path, index,
                             fault_of_times(queued));
        index++;
    }
    return true;
}

cJSON *report_parse(const char *text, size_t size, const char *path, demo_error *error) {
    const char *end = text;
    cJSON *report = cJSON_ParseWithLengthOpts(text, size + 1, &end, true);
    if (!report)
        demo_fail(error, "%s is not valid JSON, at line %zu", path, demo_line_of(text, end));
    if (report && check_shape(report, path, error))
        return report;
    cJSON_Delete(report);
    return NULL;
}

cJSON *report_load(const char *path, demo_error *error) {
    char *text = NULL;
    size_t size = 0;
    if (!demo_read_text(path, MAX_REPORT_BYTES, &text, &size, error))
        return NULL;
    cJSON *report = report_parse(text, size, path, error);
    free(text);
    return report;
}

void report_judge(cJSON *result, double budget_ms) {
    cJSON_DeleteItemFromObjectCaseSensitive(result, "budget");
    if (json_text(result, "no_verdict")[0])
        return;
    const cJSON *queued = json_member(result, "queued");
    double gpu_ms = json_number(queued ? queued : result, "p99_ms");
    double cpu_ms = json_number(queued, "cpu_ms");
    double judged_ms = fmax(gpu_ms, cpu_ms);

    cJSON *verdict = cJSON_AddObjectToObject(result, "budget");
    json_set_number(verdict, "ms", budget_ms);
    cJSON_AddBoolToObject(verdict, "met", judged_ms <= budget_ms);
    json_set_number(verdict, "p99_ms", judged_ms);
    cJSON_AddStringToObject(verdict, "method", queued ? "queued" : "idle");
    if (cpu_ms > gpu_ms)
        cJSON_AddTrueToObject(verdict, "cpu_bound");
}

static bool fail_budget(const cJSON *result, demo_error *error) {
    const cJSON *verdict = json_member(result, "budget");
    double judged_ms = json_number(json_member(verdict, "p99_ms") ? verdict : result, "p99_ms");
    return demo_fail(
        error, "%s: its %s, %s, is over the budget of %s", json_text(result, "name"),
        json_flag(verdict, "cpu_bound") ? "CPU time to submit a frame" : "99th percentile",
        text_quantity(judged_ms, "ms").text, text_quantity(json_number(verdict, "ms"), "ms").text);
}

bool report_passes(const cJSON *report, bool budget, demo_error *error) {
    JSON_EACH (result, report, "cases") {
        const char *name = json_text(result, "name");
        JSON_EACH (check, result, "checks") {
            if (!json_flag(check, "holds"))
                return demo_fail(error, "%s: a check failed: %s", name, json_text(check, "name"));
        }
        if (budget && json_text(result, "no_verdict")[0])
            return demo_fail(error, "%s: %s", name, json_text(result, "no_verdict"));
        const cJSON *verdict = json_member(result, "budget");
        if (budget && verdict && !json_flag(verdict, "met"))
            return fail_budget(result, error);
    }
    return true;
}

bench_words report_limit(const cJSON *target) {
    bool upper = json_member(target, "at_most") != NULL;
    double limit = json_number(target, upper ? "at_most" : "at_least");
    bench_words words;
    snprintf(words.text, sizeof words.text, "%s %.80s", upper ? "at most" : "at least",
             text_quantity(limit, json_text(target, "unit")).text);
    return words;
}

void report_json(const cJSON *report, bench_text *out) {
    char *json = cJSON_Print(report);
    text_add_utf8(out, json ? json : "");
    text_print(out, "\n");
    out->failed |= !json;
    cJSON_free(json);
}

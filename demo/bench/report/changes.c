/* What differs between two reports by more than their noise. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "report/report.h"

/* Two runs differ by about this much even when each is steady. */
static const double least_noise = 0.03;

typedef struct comparison {
    bench_text *out;
    const char *name; /* of the case */
    unsigned changes;
} comparison;

static void compare_values(comparison *c, const char *label, const double values[2],
                           const char *unit, double noise) {
    double limit = fmax(noise, least_noise);
    if (!(fabs(values[1] - values[0]) > limit * fabs(values[0])))
        return;
    c->changes++;
    text_print(c->out, "  %s: %s went from %s to %s", c->name, label,
               text_quantity(values[0], unit).text, text_quantity(values[1], unit).text);
    if (values[0] != 0.0)
        text_print(c->out, " (%+.0f%%, noise %.0f%%)", 100.0 * (values[1] / values[0] - 1.0),
                   100.0 * limit);
    text_print(c->out, "\n");
}

static void compare_timed(comparison *c, const char *label, const cJSON *before, const cJSON *after,
                          const char *key, const char *unit) {
    double values[2] = {json_number(before, key), json_number(after, key)};
    compare_values(c, label, values, unit,
                   json_number(before, "noise") + json_number(after, "noise"));
}

/* Both are cases, or both are their "queued" members. `method` goes into the labels. */
static void compare_times(comparison *c, const char *method, const cJSON *before,
                          const cJSON *after) {
    char label[128];
    snprintf(label, sizeof label, "the %smedian", method);
    compare_timed(c, label, before, after, "median_ms", "ms");
    JSON_EACH (baseline, after, "baselines") {
        const char *name = json_key(baseline);
        snprintf(label, sizeof label, "the %sratio to %s", method, name);
        compare_timed(c, label, json_member(json_member(before, "ratios"), name),
                      json_member(json_member(after, "ratios"), name), "median", "x");
    }
    JSON_EACH (ratio, after, "gpu_ratios") {
        const char *name = json_key(ratio);
        snprintf(label, sizeof label, "the %sratio of GPU time to %s", method, name);
        compare_timed(c, label, json_member(json_member(before, "gpu_ratios"), name), ratio,
                      "median", "x");
    }
    JSON_EACH (stage, after, "stages") {
        const char *name = json_text(stage, "name");
        snprintf(label, sizeof label, "the %sstage \"%s\"", method, name);
        compare_timed(c, label, json_find(before, "stages", name), stage, "median_ms", "ms");
    }
}

/* A figure that is a ratio of times comes from the queued ones, where there are any. */
static void compare_figures(comparison *c, const cJSON *before, const cJSON *after,
                            bool same_methods) {
    double time_noise = json_number(before, "noise") + json_number(after, "noise");
    JSON_EACH (figure, after, "figures") {
        const char *name = json_text(figure, "name");
        const char *unit = json_text(figure, "unit");
        double values[2] = {json_number(json_find(before, "figures", name), "value"),
                            json_number(figure, "value")};
        if (same_methods || strcmp(unit, "x") != 0)
            compare_values(c, name, values, unit, strcmp(unit, "ms") == 0 ? time_noise : 0.0);
    }
}

static void compare_targets(comparison *c, const cJSON *before, const cJSON *after) {
    JSON_EACH (target, after, "targets") {
        const char *name = json_text(target, "name");
        const cJSON *old_target = json_find(before, "targets", name);
        if (!old_target || json_flag(old_target, "met") == json_flag(target, "met"))
            continue;
        c->changes++;
        text_print(c->out, "  %s: the target \"%s\" is now %s\n", c->name, name,
                   json_flag(target, "met") ? "met" : "missed");
    }
}

static void compare_verdicts(comparison *c, const cJSON *before, const cJSON *after) {
    const cJSON *verdicts[2] = {json_member(before, "budget"), json_member(after, "budget")};
    double budget_ms = json_number(verdicts[1], "ms");
    bool met = json_flag(verdicts[1], "met");
    if (json_number(verdicts[0], "ms") != budget_ms || json_flag(verdicts[0], "met") == met)
        return;
    c->changes++;
    text_print(c->out, "  %s: the budget of %s is now %s\n", c->name,
               text_quantity(budget_ms, "ms").text, met ? "met" : "missed");
}

/* A time is only ever compared with one that was taken in the same way. */
static void compare_by_method(comparison *c, const cJSON *before, const cJSON *after) {
    const cJSON *queued[2] = {json_member(before, "queued"), json_member(after, "queued")};
    bool same_methods = !queued[0] == !queued[1];
    if (!same_methods)
        text_print(c->out,
                   "  %s: the %s report has no queued times, so only idle times are compared, "
                   "and no target or verdict\n",
                   c->name, queued[0] ? "new" : "old");
    if (queued[0] && queued[1]) {
        compare_times(c, "queued ", queued[0], queued[1]);
        compare_timed(c, "the median in flight", json_member(queued[0], "in_flight"),
                      json_member(queued[1], "in_flight"), "median_ms", "ms");
    }
    compare_times(c, queued[0] || queued[1] ? "idle " : "", before, after);
    compare_figures(c, before, after, same_methods);
    if (same_methods) {
        compare_targets(c, before, after);
        compare_verdicts(c, before, after);
    }
}

/* A level may be edited between two runs, so long as it is seen in the same way. */
static bool is_seen_alike(const cJSON *before, const cJSON *after) {
    static const char *const keys[] = {"route", "camera", "width", "height", "detail"};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        const cJSON *old = json_member(before, keys[i]);
        const cJSON *now = json_member(after, keys[i]);
        if ((old || now) && !cJSON_Compare(old, now, true))
            return false;
    }
    return true;
}

static bool compare_case(comparison *c, const cJSON *before, const cJSON *after) {
    if (!before) {
        text_print(c->out, "  %s: not compared, since the old report lacks it\n", c->name);
        return false;
    }
    const cJSON *levels[2] = {json_member(before, "level"), json_member(after, "level")};
    if (!is_seen_alike(levels[0], levels[1])) {
        text_print(c->out, "  %s: not compared, since it was %s, and is now %s\n", c->name,
                   json_text(before, "summary"), json_text(after, "summary"));
        return false;
    }
    if (strcmp(json_text(levels[0], "file"), json_text(levels[1], "file")) != 0)
        text_print(c->out, "  %s: the file was %s, and is now %s\n", c->name,
                   json_text(levels[0], "file"), json_text(levels[1], "file"));

    double objects[2] = {json_number(before, "objects"), json_number(after, "objects")};
    if (islessgreater(objects[0], objects[1])) {
        text_print(c->out, "  %s: %sit had %s objects and now has %s\n", c->name,
                   levels[1] ? "" : "not compared, since ", text_quantity(objects[0], "").text,
                   text_quantity(objects[1], "").text);
        if (!levels[1])
            return false;
        c->changes++;
    }
    compare_by_method(c, before, after);
    return true;
}

void report_changes(const cJSON *old_report, const cJSON *report, bench_text *out) {
    text_print(out, "\nChanges that exceed the noise:\n");
    const char *old_renderer = json_text(old_report, "renderer");
    const char *old_driver = json_text(old_report, "driver");
    if (strcmp(old_renderer, json_text(report, "renderer")) != 0 ||
        strcmp(old_driver, json_text(report, "driver")) != 0)
        text_print(out, "  The old report is from another driver: %s, OpenGL %s\n", old_renderer,
                   old_driver);

    comparison c = {.out = out};
    unsigned compared = 0;
    JSON_EACH (result, report, "cases") {
        c.name = json_text(result, "name");
        compared += compare_case(&c, json_find(old_report, "cases", c.name), result);
    }
    if (c.changes == 0)
        text_print(out, "  None, in %u %s.\n", compared, compared == 1 ? "case" : "cases");
}

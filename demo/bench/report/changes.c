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

static void compare_times(comparison *c, const cJSON *before, const cJSON *after) {
    char label[128];
    compare_timed(c, "the median", before, after, "median_ms", "ms");
    JSON_EACH (baseline, after, "baselines") {
        const char *name = json_key(baseline);
        snprintf(label, sizeof label, "the ratio to %s", name);
        compare_timed(c, label, json_member(json_member(before, "ratios"), name),
                      json_member(json_member(after, "ratios"), name), "median", "x");
    }
    JSON_EACH (ratio, after, "gpu_ratios") {
        const char *name = json_key(ratio);
        snprintf(label, sizeof label, "the ratio of GPU time to %s", name);
        compare_timed(c, label, json_member(json_member(before, "gpu_ratios"), name), ratio,
                      "median", "x");
    }
    JSON_EACH (stage, after, "stages") {
        const char *name = json_text(stage, "name");
        snprintf(label, sizeof label, "the stage \"%s\"", name);
        compare_timed(c, label, json_find(before, "stages", name), stage, "median_ms", "ms");
    }
}

static void compare_findings(comparison *c, const cJSON *before, const cJSON *after) {
    double time_noise = json_number(before, "noise") + json_number(after, "noise");
    JSON_EACH (figure, after, "figures") {
        const char *name = json_text(figure, "name");
        const char *unit = json_text(figure, "unit");
        double values[2] = {json_number(json_find(before, "figures", name), "value"),
                            json_number(figure, "value")};
        compare_values(c, name, values, unit, strcmp(unit, "ms") == 0 ? time_noise : 0.0);
    }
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

static bool compare_case(comparison *c, const cJSON *before, const cJSON *after) {
    if (!before) {
        text_print(c->out, "  %s: not compared, since the old report lacks it\n", c->name);
        return false;
    }
    double objects[2] = {json_number(before, "objects"), json_number(after, "objects")};
    if (islessgreater(objects[0], objects[1])) {
        text_print(c->out, "  %s: not compared, since it had %s objects and now has %s\n", c->name,
                   text_quantity(objects[0], "").text, text_quantity(objects[1], "").text);
        return false;
    }
    compare_times(c, before, after);
    compare_findings(c, before, after);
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

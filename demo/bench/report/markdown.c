/* The report as Markdown tables. */
#include <ctype.h>
#include <string.h>

#include "report/report.h"

static void add_escaped(bench_text *out, const char *text) {
    for (; *text; text++) {
        if (strchr("\\`*_[]<>|&~#", *text))
            text_add(out, "\\", 1);
        text_add(out, iscntrl((unsigned char)*text) ? " " : text, 1);
    }
}

static void add_cell(bench_text *out, const char *text) {
    text_print(out, "| ");
    add_escaped(out, text);
    text_print(out, " ");
}

static void add_number_cell(bench_text *out, const cJSON *object, const char *key,
                            const char *unit) {
    add_cell(out, text_quantity(json_number(object, key), unit).text);
}

static void add_baselines_cell(bench_text *out, const cJSON *result, const char *times,
                               const char *ratios) {
    text_print(out, "| ");
    JSON_EACH (baseline, result, times) {
        const cJSON *ratio = json_member(json_member(result, ratios), json_key(baseline));
        add_escaped(out, json_key(baseline));
        text_print(out, " %s (%s)%s ", text_quantity(baseline->valuedouble, "ms").text,
                   text_quantity(json_number(ratio, "median"), "x").text,
                   baseline->next ? ";" : "");
    }
}

static void add_times(const cJSON *report, bench_text *out) {
    text_print(out, "\n| Case | Objects | Median | p99 | Noise | Baselines (ratio to the case) |\n"
                    "|---|--:|--:|--:|--:|---|\n");
    JSON_EACH (result, report, "cases") {
        add_cell(out, json_text(result, "name"));
        add_number_cell(out, result, "objects", "");
        add_number_cell(out, result, "median_ms", "ms");
        add_number_cell(out, result, "p99_ms", "ms");
        text_print(out, "| %.0f%% ", 100.0 * json_number(result, "noise"));
        add_baselines_cell(out, result, "baselines", "ratios");
        text_print(out, "|\n");
    }
}

static void add_gpu_times(const cJSON *report, bench_text *out) {
    const char *heading =
        "\n| Case | GPU time | Baselines' GPU time (ratio to the case) |\n|---|--:|---|\n";
    JSON_EACH (result, report, "cases") {
        if (!json_first(result, "gpu_baselines"))
            continue;
        text_print(out, "%s", heading);
        heading = "";
        add_cell(out, json_text(result, "name"));
        add_number_cell(out, json_find(result, "figures", "GPU time"), "value", "ms");
        add_baselines_cell(out, result, "gpu_baselines", "gpu_ratios");
        text_print(out, "|\n");
    }
}

static void add_target_cells(const cJSON *target, bench_text *out) {
    add_number_cell(out, target, "value", json_text(target, "unit"));
    add_cell(out, report_limit(target).text);
    text_print(out, "| %s ", json_flag(target, "met") ? "met" : "**missed**");
}

static void add_stage_cells(const cJSON *stage, bench_text *out) {
    add_number_cell(out, stage, "median_ms", "ms");
    add_number_cell(out, stage, "p99_ms", "ms");
    add_number_cell(out, stage, "worst_ms", "ms");
}

static void add_call_cells(const cJSON *calls, bench_text *out) {
    add_number_cell(out, calls, "median", "");
    add_number_cell(out, calls, "worst", "");
}

/* The table's heading comes with its first row. */
static void start_row(const char **heading, const cJSON *result, const cJSON *entry,
                      bench_text *out) {
    text_print(out, "%s", *heading);
    *heading = "";
    add_cell(out, json_text(result, "name"));
    add_cell(out, json_text(entry, "name"));
}

/* A row for each entry of every case's `list`; no table if there is none. */
static void add_table(const cJSON *report, const char *list, const char *heading,
                      void (*add_cells)(const cJSON *entry, bench_text *out), bench_text *out) {
    JSON_EACH (result, report, "cases") {
        JSON_EACH (entry, result, list) {
            start_row(&heading, result, entry, out);
            add_cells(entry, out);
            text_print(out, "|\n");
        }
    }
}

/* The figures that most cases have get a column each. */
static const char *const columns[] = {"CPU time", "GPU time", "dispatches",
                                      "barriers", "uploaded", "fence waits"};
enum { COLUMNS = sizeof columns / sizeof *columns };

static bool has_column(const cJSON *figure) {
    for (size_t i = 0; i < COLUMNS; i++) {
        if (strcmp(json_text(figure, "name"), columns[i]) == 0)
            return true;
    }
    return false;
}

static void add_figure_columns(const cJSON *report, bench_text *out) {
    text_print(out, "\n| Case ");
    for (size_t i = 0; i < COLUMNS; i++)
        add_cell(out, columns[i]);
    text_print(out, "|\n|---|--:|--:|--:|--:|--:|--:|\n");
    JSON_EACH (result, report, "cases") {
        add_cell(out, json_text(result, "name"));
        for (size_t i = 0; i < COLUMNS; i++) {
            const cJSON *figure = json_find(result, "figures", columns[i]);
            add_number_cell(out, figure, "value", json_text(figure, "unit"));
        }
        text_print(out, "|\n");
    }
}

static void add_other_figures(const cJSON *report, bench_text *out) {
    const char *heading = "\n| Case | Figure | Value |\n|---|---|--:|\n";
    JSON_EACH (result, report, "cases") {
        JSON_EACH (figure, result, "figures") {
            if (has_column(figure))
                continue;
            start_row(&heading, result, figure, out);
            add_number_cell(out, figure, "value", json_text(figure, "unit"));
            text_print(out, "|\n");
        }
    }
}

static void add_notes(const cJSON *report, bench_text *out) {
    JSON_EACH (result, report, "cases") {
        if (!json_member(result, "note"))
            continue;
        text_print(out, "- ");
        add_escaped(out, json_text(result, "name"));
        text_print(out, ": ");
        add_escaped(out, json_text(result, "note"));
        text_print(out, "\n");
    }
}

void report_markdown(const cJSON *report, bench_text *out) {
    text_print(out, "## ");
    add_escaped(out, json_text(report, "renderer"));
    text_print(out, "\n\n- OpenGL ");
    add_escaped(out, json_text(report, "driver"));
    text_print(out, "%s\n- Command: ",
               json_flag(report, "software") ? ": a software driver, not a GPU" : "");
    add_escaped(out, json_text(report, "command"));
    text_print(out, "\n");
    add_notes(report, out);

    add_times(report, out);
    add_gpu_times(report, out);
    add_table(report, "targets",
              "\n| Case | Target | Measured | Limit | Verdict |\n|---|---|--:|---|---|\n",
              add_target_cells, out);
    add_table(report, "stages",
              "\n| Case | Stage | Median | p99 | Worst |\n|---|---|--:|--:|--:|\n", add_stage_cells,
              out);
    add_figure_columns(report, out);
    add_other_figures(report, out);
    add_table(report, "calls",
              "\n| Case | Function | Median frame | Worst frame |\n|---|---|--:|--:|\n",
              add_call_cells, out);
}

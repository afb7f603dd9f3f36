/* The report as Markdown, fit to paste into an issue. */
#include <ctype.h>
#include <string.h>

#include "report/account.h"
#include "report/clean.h"
#include "report/report.h"

/* Whether a forge would see a mention, an issue's number, an emoji or a link here. It finds those
 * after escapes are undone, so only a character in their midst stops it. */
static bool starts_link(const char *text, const char *at) {
    bool before_word = isalnum((unsigned char)at[1]) || at[1] == '/' || at[1] == '+';
    bool after_www = at - text >= 3 && tolower((unsigned char)at[-1]) == 'w' && at[-2] == at[-1];
    return before_word && (strchr("@#:", *at) || (*at == '.' && after_www));
}

static void add_escaped(bench_text *out, const char *text) {
    for (const char *at = text; *at; at++) {
        if (strchr("\\`*_[]<>|&~#$", *at))
            text_add(out, "\\", 1);
        text_add(out, at, 1);
        if (starts_link(text, at))
            text_print(out, "&#8203;");
    }
}

/* At the start of a line, spaces would begin code, and "-", "+" or "1." a list. */
static void add_line(bench_text *out, const char *start, const char *text) {
    text += strspn(text, " ");
    int digits = (int)strspn(text, "0123456789");
    bool marker = text[digits] != '\0' && strchr(digits > 0 ? ".)" : "-+=", text[digits]);
    text_print(out, "%s%.*s%s", start, digits, text, marker ? "\\" : "");
    add_escaped(out, text + digits);
    text_print(out, "\n");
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
        text_print(out, " %s (%s)%s ", text_quantity(cJSON_GetNumberValue(baseline), "ms").text,
                   text_quantity(json_number(ratio, "median"), "x").text,
                   baseline->next ? ";" : "");
    }
}

/* The table's heading comes with its first row. */
static void start_row(const char **heading, const cJSON *result, bench_text *out) {
    text_print(out, "%s", *heading);
    *heading = "";
    add_cell(out, json_text(result, "name"));
}

#define TIMES_HEADING                                                                              \
    ":\n\n| Case | Objects | Median | p99 | Noise | Baselines (ratio to the case) |\n"             \
    "|---|--:|--:|--:|--:|---|\n"

static void add_times(const cJSON *report, bool queued, bench_text *out) {
    const char *heading =
        queued ? "\n" ACCOUNT_QUEUED TIMES_HEADING : "\n" ACCOUNT_IDLE TIMES_HEADING;
    JSON_EACH (result, report, "cases") {
        const cJSON *times = queued ? account_queued(result) : result;
        if (!times)
            continue;
        start_row(&heading, result, out);
        add_number_cell(out, result, "objects", "");
        add_number_cell(out, times, "median_ms", "ms");
        add_number_cell(out, times, "p99_ms", "ms");
        add_cell(out, text_percent(json_number(times, "noise")).text);
        add_baselines_cell(out, times, "baselines", "ratios");
        text_print(out, "|\n");
    }
}

static void add_pacing(const cJSON *report, bench_text *out) {
    const char *heading =
        "\n| Case | Frames in flight | A frame every | p99 | CPU time to submit | Warm-up |\n"
        "|---|--:|--:|--:|--:|--:|\n";
    JSON_EACH (result, report, "cases") {
        const cJSON *queued = account_queued(result);
        const cJSON *in_flight = json_member(queued, "in_flight");
        if (!queued)
            continue;
        start_row(&heading, result, out);
        add_number_cell(out, in_flight, "frames", "");
        add_number_cell(out, in_flight, "median_ms", "ms");
        add_number_cell(out, in_flight, "p99_ms", "ms");
        add_number_cell(out, queued, "cpu_ms", "ms");
        add_number_cell(out, json_member(queued, "warm_up"), "ms", "ms");
        text_print(out, "|\n");
    }
}

static void add_gpu_times(const cJSON *report, bench_text *out) {
    const char *heading =
        "\n" ACCOUNT_IDLE_GPU
        ":\n\n| Case | GPU time | Baselines' GPU time (ratio to the case) |\n|---|--:|---|\n";
    JSON_EACH (result, report, "cases") {
        if (!json_first(result, "gpu_baselines"))
            continue;
        start_row(&heading, result, out);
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

static void add_call_cells(const cJSON *calls, bench_text *out) {
    add_number_cell(out, calls, "median", "");
    add_number_cell(out, calls, "worst", "");
}

/* A row for each entry of every case's `list`; no table if there is none. */
static void add_table(const cJSON *report, const char *list, const char *heading,
                      void (*add_cells)(const cJSON *entry, bench_text *out), bench_text *out) {
    JSON_EACH (result, report, "cases") {
        JSON_EACH (entry, result, list) {
            start_row(&heading, result, out);
            add_cell(out, json_text(entry, "name"));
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
            start_row(&heading, result, out);
            add_cell(out, json_text(figure, "name"));
            add_number_cell(out, figure, "value", json_text(figure, "unit"));
            text_print(out, "|\n");
        }
    }
}

/* ---- A case's account ----------------------------------------------------------------------- */

static void add_list(const cJSON *object, const char *key, const char *start, bench_text *out) {
    if (json_first(object, key))
        text_print(out, "\n");
    JSON_EACH (line, object, key)
        add_line(out, start, line->valuestring);
}

static void add_statement(const cJSON *statement, const char *end, bench_text *out) {
    if (!statement)
        return;
    text_print(out, "\n**%s%s**\n", json_text(statement, "heading"), end);
    add_list(statement, "changes", "- ", out);
    add_line(out, json_first(statement, "changes") ? "\n" : "", json_text(statement, "text"));
}

static void add_account_row(const cJSON *row, bench_text *out) {
    text_print(out, "| ");
    add_escaped(out, json_text(row, "name"));
    if (json_text(row, "remark")[0]) {
        text_print(out, " (");
        add_escaped(out, json_text(row, "remark"));
        text_print(out, ")");
    }
    text_print(out, " ");
    JSON_EACH (cell, row, "cells")
        add_cell(out, cell->valuestring);
    text_print(out, "|\n");
}

static void add_account_table(const cJSON *table, bench_text *out) {
    if (!table)
        return;
    text_print(out, "\n#### %s\n\n", json_text(table, "title"));
    if (json_text(table, "note")[0])
        text_print(out, "%s\n\n", json_text(table, "note"));
    add_cell(out, json_text(table, "heading"));
    JSON_EACH (column, table, "columns")
        add_cell(out, column->valuestring);
    text_print(out, "|\n|---|");
    JSON_EACH (column, table, "columns")
        text_print(out, "--:|");
    text_print(out, "\n");

    const cJSON *end = account_end_of_top(table);
    for (const cJSON *row = json_first(table, "rows"); row != end; row = row->next)
        add_account_row(row, out);
    if (end)
        add_account_row(json_member(table, "rest"), out);
}

static void add_account(const cJSON *result, const cJSON *account, bench_text *out) {
    text_print(out, "\n### ");
    add_escaped(out, json_text(result, "name"));
    add_line(out, ": ", json_text(account, "title"));
    if (json_member(account, "level"))
        add_line(out, "\n", json_text(account, "level"));
    if (json_member(result, "note"))
        add_line(out, "\n", json_text(result, "note"));
    add_statement(json_member(account, "verdict"), ".", out);
    add_statement(json_member(account, "remedy"), ":", out);
    add_list(account, "warnings", "- **Warning:** ", out);
    add_account_table(json_member(account, "changes"), out);
    add_account_table(json_member(account, "models"), out);
    if (json_first(account, "hints"))
        text_print(out, "\n#### Hints\n");
    add_list(account, "hints", "- ", out);
    add_account_table(json_member(account, "stages"), out);
    if (json_member(account, "worst_frame"))
        add_line(out, "\n", json_text(account, "worst_frame"));
}

/* A case that has only times and figures needs no more than its rows in the tables. */
static bool has_section(const cJSON *result, const cJSON *account) {
    static const char *const parts[] = {"verdict", "warnings", "changes",
                                        "models",  "hints",    "stages"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        if (json_first(account, parts[i]))
            return true;
    }
    return json_member(result, "note") != NULL;
}

static void add_accounts(const cJSON *report, bench_text *out) {
    size_t start = out->size;
    JSON_EACH (result, report, "cases") {
        cJSON *account = account_create(result);
        if (has_section(result, account))
            add_account(result, account, out);
        out->failed |= !account;
        cJSON_Delete(account);
    }
    if (out->size > start)
        text_print(out, "\n### Times and figures\n");
}

static void add_report(const cJSON *report, bench_text *out) {
    add_line(out, "## ", json_text(report, "renderer"));
    text_print(out, "\n- OpenGL ");
    add_escaped(out, json_text(report, "driver"));
    add_line(out, "\n- Command: ", json_text(report, "command"));
    if (json_flag(report, "software"))
        text_print(out, "- " ACCOUNT_SOFTWARE "\n");

    add_accounts(report, out);
    add_times(report, true, out);
    add_pacing(report, out);
    add_times(report, false, out);
    add_gpu_times(report, out);
    add_table(report, "targets",
              "\n| Case | Target | Measured | Limit | Verdict |\n|---|---|--:|---|---|\n",
              add_target_cells, out);
    add_figure_columns(report, out);
    add_other_figures(report, out);
    add_table(report, "calls",
              "\n| Case | Function | Median frame | Worst frame |\n|---|---|--:|--:|\n",
              add_call_cells, out);
}

void report_markdown(const cJSON *report, bench_text *out) {
    cJSON *clean = json_clean_copy(report);
    add_report(clean, out);
    out->failed |= !clean;
    cJSON_Delete(clean);
}

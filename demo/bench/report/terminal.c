/* The report as it is shown on a terminal. */
#include <string.h>

#include "report/account.h"
#include "report/clean.h"
#include "report/report.h"

enum { LABEL_WIDTH = 44, MOST_COLUMNS = 8 };

void report_heading(const cJSON *report, bench_text *out) {
    cJSON *clean = json_clean_copy(report);
    text_print(out, "%s, OpenGL %s\n", json_text(clean, "renderer"), json_text(clean, "driver"));
    if (json_flag(report, "software"))
        text_print(out, ACCOUNT_SOFTWARE "\n");
    out->failed |= !clean;
    cJSON_Delete(clean);
}

/* ---- The account ---------------------------------------------------------------------------- */

static void print_lines(const cJSON *object, const char *key, const char *start, bench_text *out) {
    JSON_EACH (line, object, key)
        text_print(out, "  %s%s\n", start, line->valuestring);
}

static void print_verdict(const cJSON *account, bench_text *out) {
    const cJSON *verdict = json_member(account, "verdict");
    const char *outcome = json_text(verdict, "outcome");
    const char *heading = json_text(verdict, "heading");
    const char *budget = strstr(heading, "the budget");
    if (budget)
        text_print(out, "  %-8s%s", strcmp(outcome, "over") == 0 ? "OVER" : outcome, budget);
    else if (verdict)
        text_print(out, "  %s", heading);
    if (verdict)
        text_print(out, ": %s\n", json_text(verdict, "text"));

    const cJSON *remedy = json_member(account, "remedy");
    if (!remedy)
        return;
    text_print(out, "  %s:\n", json_text(remedy, "heading"));
    print_lines(remedy, "changes", "  - ", out);
    text_print(out, "    %s\n", json_text(remedy, "text"));
}

static void widen(int widths[MOST_COLUMNS], const cJSON *object, const char *key) {
    JSON_EACH (cell, object, key) {
        int width = (int)strlen(cell->valuestring);
        *widths = width > *widths ? width : *widths;
        widths++;
    }
}

static void print_cells(const int *widths, const cJSON *object, const char *key, bench_text *out) {
    text_print(out, "  ");
    JSON_EACH (cell, object, key)
        text_print(out, "  %*s", *widths++, cell->valuestring);
}

/* The name comes last, since terminals disagree on how wide a user's characters are. */
static void print_row(const int *widths, const cJSON *row, bench_text *out) {
    const char *remark = json_text(row, "remark");
    print_cells(widths, row, "cells", out);
    text_print(out, "  %s", json_text(row, "name"));
    text_print(out, remark[0] ? " (%s)\n" : "%s\n", remark);
}

static void print_table(const cJSON *table, bench_text *out) {
    if (!table)
        return;
    const cJSON *rest = json_member(table, "rest");
    const cJSON *end = account_end_of_top(table);
    int widths[MOST_COLUMNS] = {0};
    widen(widths, table, "columns");
    widen(widths, rest, "cells");
    for (const cJSON *row = json_first(table, "rows"); row != end; row = row->next)
        widen(widths, row, "cells");

    const char *note = json_text(table, "note");
    text_print(out, "  %s%s%s\n", json_text(table, "title"), note[0] ? "\n    " : "", note);
    print_cells(widths, table, "columns", out);
    text_print(out, "  %s\n", json_text(table, "heading"));
    for (const cJSON *row = json_first(table, "rows"); row != end; row = row->next)
        print_row(widths, row, out);
    if (rest)
        print_row(widths, rest, out);
}

static void print_advice(const cJSON *account, bench_text *out) {
    static const char *const tables[] = {"changes", "models"};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        if (json_member(account, tables[i]))
            text_print(out, "\n");
        print_table(json_member(account, tables[i]), out);
    }
    if (json_first(account, "hints"))
        text_print(out, "\n  Hints\n");
    print_lines(account, "hints", "  - ", out);
    if (json_member(account, "models"))
        text_print(out, "\n");
    if (json_member(account, "worst_frame"))
        text_print(out, "  %s\n", json_text(account, "worst_frame"));
}

/* ---- Times and figures ---------------------------------------------------------------------- */

static void print_baselines(const cJSON *holder, const char *times, const char *ratios, int indent,
                            bench_text *out) {
    JSON_EACH (baseline, holder, times) {
        const cJSON *ratio = json_member(json_member(holder, ratios), json_key(baseline));
        text_print(out, "%*s%-*s%10s   %s the time, noise %s\n", 2 + indent, "",
                   LABEL_WIDTH - indent, json_key(baseline),
                   text_quantity(cJSON_GetNumberValue(baseline), "ms").text,
                   text_quantity(json_number(ratio, "median"), "x").text,
                   text_percent(json_number(ratio, "noise")).text);
    }
}

static void print_rivals(const char *subject, const cJSON *times, int indent, bench_text *out) {
    text_print(out, "%*s%-*s%10s   p99 %s, worst %s, noise %s\n", 2 + indent, "",
               LABEL_WIDTH - indent, subject,
               text_quantity(json_number(times, "median_ms"), "ms").text,
               text_quantity(json_number(times, "p99_ms"), "ms").text,
               text_quantity(json_number(times, "worst_ms"), "ms").text,
               text_percent(json_number(times, "noise")).text);
    print_baselines(times, "baselines", "ratios", indent, out);
}

static void print_times(const cJSON *result, const cJSON *account, bench_text *out) {
    const char *subject = json_text(result, "subject");
    const cJSON *queued = account_queued(result);
    if (queued) {
        text_print(out, "  " ACCOUNT_QUEUED "\n");
        print_rivals(subject, queued, 2, out);
        print_lines(account, "method", "  ", out);
        text_print(out, "  " ACCOUNT_IDLE "\n");
    }
    print_rivals(subject, result, queued ? 2 : 0, out);
    if (!json_first(result, "gpu_baselines"))
        return;

    double gpu_ms = json_number(json_find(result, "figures", "GPU time"), "value");
    text_print(out, "  " ACCOUNT_IDLE_GPU "\n    %-*s%10s\n", LABEL_WIDTH - 2, subject,
               text_quantity(gpu_ms, "ms").text);
    print_baselines(result, "gpu_baselines", "gpu_ratios", 2, out);
}

static bench_words value_of(const cJSON *quantity) {
    return text_quantity(json_number(quantity, "value"), json_text(quantity, "unit"));
}

static void print_figures(const cJSON *result, bench_text *out) {
    JSON_EACH (figure, result, "figures")
        text_print(out, "  %-*s%10s\n", LABEL_WIDTH, json_text(figure, "name"),
                   value_of(figure).text);
}

static void print_calls(const cJSON *result, bench_text *out) {
    if (json_first(result, "calls"))
        text_print(out, "  %-*s%10s%10s\n", LABEL_WIDTH, "Calls in a frame", "median", "worst");
    JSON_EACH (calls, result, "calls")
        text_print(out, "    %-*s%10s%10s\n", LABEL_WIDTH - 2, json_text(calls, "name"),
                   text_quantity(json_number(calls, "median"), "").text,
                   text_quantity(json_number(calls, "worst"), "").text);
}

static void print_targets(const cJSON *result, bench_text *out) {
    JSON_EACH (check, result, "checks")
        text_print(out, "  %-8s%s\n", json_flag(check, "holds") ? "ok" : "FAILED",
                   json_text(check, "name"));
    JSON_EACH (target, result, "targets")
        text_print(out, "  %-8s%s: %s (target: %s)\n", json_flag(target, "met") ? "met" : "MISSED",
                   json_text(target, "name"), value_of(target).text, report_limit(target).text);
}

static void print_case(const cJSON *result, const cJSON *account, bench_text *out) {
    text_print(out, "\n%s: %s\n", json_text(result, "name"), json_text(account, "title"));
    if (json_member(account, "level"))
        text_print(out, "  %s\n", json_text(account, "level"));
    if (json_member(result, "note"))
        text_print(out, "  %s\n", json_text(result, "note"));
    if (json_member(account, "level"))
        text_print(out, "\n");
    print_verdict(account, out);
    print_lines(account, "warnings", "Warning: ", out);
    print_advice(account, out);
    print_times(result, account, out);
    print_table(json_member(account, "stages"), out);
    print_calls(result, out);
    print_figures(result, out);
    print_targets(result, out);

    /* By now the top of a level's account has left the screen. */
    if (json_member(account, "models") && json_member(account, "verdict")) {
        text_print(out, "\n");
        print_verdict(account, out);
    }
}

void report_case(const cJSON *result, bench_text *out) {
    cJSON *clean = json_clean_copy(result);
    cJSON *account = account_create(clean);
    print_case(clean, account, out);
    out->failed |= !account;
    cJSON_Delete(account);
    cJSON_Delete(clean);
}

void report_tally(const cJSON *report, bench_text *out) {
    unsigned met = 0;
    unsigned count = 0;
    JSON_EACH (result, report, "cases") {
        JSON_EACH (target, result, "targets") {
            met += json_flag(target, "met");
            count++;
        }
    }
    if (count > 0)
        text_print(out, "\nTargets met: %u of %u. The speed-ups are set for llvmpipe%s.\n", met,
                   count,
                   json_flag(report, "usual_sizes") ? "" : ", at other sizes than this run's");
}

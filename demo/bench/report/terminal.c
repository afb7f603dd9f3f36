/* The report as it is shown on a terminal. */
#include "report/report.h"

enum { LABEL_WIDTH = 44 };

void report_heading(const cJSON *report, bench_text *out) {
    text_print(out, "%s, OpenGL %s\n", json_text(report, "renderer"), json_text(report, "driver"));
    if (json_flag(report, "software"))
        text_print(out, "This is a software driver: its times are the CPU's, and are no guide "
                        "to a GPU's.\n");
}

static void print_times(const cJSON *times, bench_text *out) {
    text_print(out, "%10s   p99 %s, worst %s",
               text_quantity(json_number(times, "median_ms"), "ms").text,
               text_quantity(json_number(times, "p99_ms"), "ms").text,
               text_quantity(json_number(times, "worst_ms"), "ms").text);
}

static void print_baselines(const cJSON *result, const char *times, const char *ratios, int indent,
                            bench_text *out) {
    JSON_EACH (baseline, result, times) {
        const cJSON *ratio = json_member(json_member(result, ratios), json_key(baseline));
        text_print(out, "%*s%-*s%10s   %s the time, noise %.0f%%\n", 2 + indent, "",
                   LABEL_WIDTH - indent, json_key(baseline),
                   text_quantity(baseline->valuedouble, "ms").text,
                   text_quantity(json_number(ratio, "median"), "x").text,
                   100.0 * json_number(ratio, "noise"));
    }
}

static void print_rivals(const cJSON *result, bench_text *out) {
    text_print(out, "  %-*s", LABEL_WIDTH, json_text(result, "subject"));
    print_times(result, out);
    text_print(out, ", noise %.0f%%\n", 100.0 * json_number(result, "noise"));
    print_baselines(result, "baselines", "ratios", 0, out);
    if (!json_first(result, "gpu_baselines"))
        return;

    double gpu_ms = json_number(json_find(result, "figures", "GPU time"), "value");
    text_print(out, "  Between GPU timestamps\n    %-*s%10s\n", LABEL_WIDTH - 2,
               json_text(result, "subject"), text_quantity(gpu_ms, "ms").text);
    print_baselines(result, "gpu_baselines", "gpu_ratios", 2, out);
}

static void print_stages(const cJSON *result, bench_text *out) {
    if (json_first(result, "stages"))
        text_print(out, "  GPU time by stage\n");
    JSON_EACH (stage, result, "stages") {
        text_print(out, "    %-*s", LABEL_WIDTH - 2, json_text(stage, "name"));
        print_times(stage, out);
        text_print(out, "%s\n", json_flag(stage, "apart") ? " (apart: not in the frame)" : "");
    }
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

static void print_verdicts(const cJSON *result, bench_text *out) {
    JSON_EACH (check, result, "checks")
        text_print(out, "  %-8s%s\n", json_flag(check, "holds") ? "ok" : "FAILED",
                   json_text(check, "name"));
    JSON_EACH (target, result, "targets")
        text_print(out, "  %-8s%s: %s (target: %s)\n", json_flag(target, "met") ? "met" : "MISSED",
                   json_text(target, "name"), value_of(target).text, report_limit(target).text);

    const cJSON *budget = json_member(result, "budget");
    if (budget)
        text_print(out, "  %-8sthe budget of %s: 99%% of frames take at most %s\n",
                   json_flag(budget, "met") ? "within" : "OVER",
                   text_quantity(json_number(budget, "ms"), "ms").text,
                   text_quantity(json_number(result, "p99_ms"), "ms").text);
}

void report_case(const cJSON *result, bench_text *out) {
    text_print(out, "\n%s: %s (", json_text(result, "name"), json_text(result, "summary"));
    if (json_member(result, "objects"))
        text_print(out, "%s objects, ", text_quantity(json_number(result, "objects"), "").text);
    text_print(out, "%s frames)\n", text_quantity(json_number(result, "frames"), "").text);
    if (json_member(result, "note"))
        text_print(out, "  %s\n", json_text(result, "note"));
    print_rivals(result, out);
    print_stages(result, out);
    print_calls(result, out);
    print_figures(result, out);
    print_verdicts(result, out);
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

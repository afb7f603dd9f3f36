/* winnow-bench: runs the cases, or loads a stored run, and reports. */
#include <stdio.h>
#include <stdlib.h>

#include "app/device.h"
#include "common/files.h"
#include "common/options.h"
#include "harness/session.h"
#include "report/clean.h"
#include "report/report.h"
#include "report/trace.h"
#include "request.h"

typedef void (*report_writer)(const cJSON *report, bench_text *out);

typedef struct program {
    bench_request request;
    cJSON *report, *old_report, *trace;
    demo_error error;
} program;

static void print_text(bench_text *text) {
    if (text->bytes)
        fputs(text->bytes, stdout);
    fflush(stdout);
    text_free(text);
}

static void show(report_writer writer, const cJSON *part) {
    bench_text text = {0};
    writer(part, &text);
    print_text(&text);
}

static bool save(program *p, const char *path, report_writer writer, const cJSON *content) {
    if (!path)
        return true;
    bench_text text = {0};
    writer(content, &text);
    bool ok = text.failed ? demo_fail(&p->error, "out of memory for %s", path)
                          : demo_write_file(path, text.bytes, text.size, &p->error);
    text_free(&text);
    return ok;
}

/* A mistake in a path should not cost the user a run of minutes. */
static bool open_files(program *p) {
    const bench_request *request = &p->request;
    const char *outputs[] = {request->json, request->html, request->markdown, request->trace};
    for (size_t i = 0; i < sizeof outputs / sizeof *outputs; i++) {
        if (outputs[i] && !demo_check_writable(outputs[i], &p->error))
            return false;
    }
    if (!request->compare)
        return true;
    p->old_report = report_load(request->compare, &p->error);
    return p->old_report != NULL;
}

static bool start_report(program *p, int argc, char **argv) {
    const bench_settings *settings = &p->request.settings;
    p->report = report_create(&(report_origin){
        .renderer = (const char *)glGetString(GL_RENDERER),
        .driver = (const char *)glGetString(GL_VERSION),
        .software = driver_is_software(),
        .usual_sizes = !settings->objects && !settings->frames && !settings->size[0] &&
                       settings->moving_share < 0.0 && !settings->model && !settings->level &&
                       !settings->path && !settings->detail,
        .argc = argc,
        .argv = argv});
    p->trace = p->request.trace ? trace_create() : NULL;
    if (!p->report || (p->request.trace && !p->trace))
        return demo_fail(&p->error, "out of memory");
    show(report_heading, p->report);
    return true;
}

static bool run_cases(program *p) {
    const bench_request *request = &p->request;
    for (unsigned i = 0; i < request->case_count; i++) {
        bench_session_desc session = {.bench_case = request->cases[i],
                                      .number = i + 1,
                                      .count = request->case_count,
                                      .settings = &request->settings,
                                      .get_proc = headless_get_proc,
                                      .trace = p->trace};
        cJSON *result = bench_run_case(&session, &p->error);
        if (!result)
            return false;
        cJSON_AddItemToArray(json_member(p->report, "cases"), result);
        show(report_case, result);
    }
    return true;
}

static bool open_device(program *p, headless *gl) {
    device_choice choice;
    if (!device_choose(p->request.device, &choice, &p->error))
        return false;
    const char *refusal = headless_open(gl, false);
    return !refusal || demo_fail(&p->error, "%s", refusal);
}

static bool describe_driver(program *p) {
    headless gl;
    if (!open_device(p, &gl))
        return false;
    driver_print_details();
    headless_close(&gl);
    return true;
}

static bool measure(program *p, int argc, char **argv) {
    headless gl;
    if (!open_device(p, &gl))
        return false;
    bool ok = start_report(p, argc, argv) && run_cases(p);
    headless_close(&gl);
    return ok;
}

static bool recall(program *p) {
    p->report = report_load(p->request.from, &p->error);
    if (!p->report)
        return false;
    show(report_heading, p->report);
    const bench_settings *settings = &p->request.settings;
    for (cJSON *result = json_member(p->report, "cases")->child; result; result = result->next) {
        if (settings->budget_given)
            report_judge(result, settings->budget_ms);
        show(report_case, result);
    }
    return true;
}

/* What goes to the terminal comes from clean copies, since a stored report may hold anything. */
static bool conclude(program *p, const cJSON *clean, const cJSON *clean_old) {
    const bench_request *request = &p->request;
    /* At the limit that a search found, a miss is only noise. */
    bool must_fit = request->settings.budget_given && !request->settings.find_limit;
    show(report_tally, clean);
    if (clean_old) {
        bench_text changes = {0};
        report_changes(clean_old, clean, &changes);
        print_text(&changes);
    }
    return save(p, request->json, report_json, p->report) &&
           save(p, request->html, report_html, p->report) &&
           save(p, request->markdown, report_markdown, p->report) &&
           save(p, request->trace, report_json, p->trace) &&
           report_passes(clean, must_fit, &p->error) &&
           (!ferror(stdout) || demo_fail(&p->error, "could not write to standard output"));
}

static bool run(program *p, int argc, char **argv) {
    if (device_is_list(p->request.device))
        return device_print_list(&p->error);
    if (p->request.driver_details)
        return describe_driver(p);
    if (!open_files(p) || !(p->request.from ? recall(p) : measure(p, argc, argv)))
        return false;
    cJSON *clean = json_clean_copy(p->report);
    cJSON *clean_old = p->old_report ? json_clean_copy(p->old_report) : NULL;
    bool passed = clean && (clean_old || !p->old_report) ? conclude(p, clean, clean_old)
                                                         : demo_fail(&p->error, "out of memory");
    cJSON_Delete(clean);
    cJSON_Delete(clean_old);
    return passed;
}

int main(int argc, char **argv) {
    program p = {0};
    int status = EXIT_SUCCESS;
    if (!bench_parse_request(argc, argv, &p.request, &status))
        return status;

    bool ok = run(&p, argc, argv);
    cJSON_Delete(p.report);
    cJSON_Delete(p.old_report);
    cJSON_Delete(p.trace);
    return ok ? EXIT_SUCCESS : demo_exit_with(BENCH_PROGRAM, &p.error, DEMO_EXIT_FAILURE);
}

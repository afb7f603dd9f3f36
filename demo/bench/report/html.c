/* The report as one page that needs no other file: its JSON, each case's account, and the scripts
 * that lay them out. */
#include <string.h>

#include "report/account.h"
#include "report/clean.h"
#include "report/report.h"

#include "embedded/page/elements.js.h"
#include "embedded/page/level.js.h"
#include "embedded/page/map.js.h"
#include "embedded/page/page.css.h"
#include "embedded/page/page.js.h"
#include "embedded/page/plots.js.h"

/* JSON has "<" only in its strings, and without one nothing can end the element. */
static void add_data(bench_text *out, const char *id, const cJSON *data) {
    char *json = cJSON_PrintUnformatted(data);
    if (!json) {
        out->failed = true;
        return;
    }
    text_print(out, "<script type=\"application/json\" id=\"%s\">", id);
    const char *rest = json;
    for (const char *bracket = strchr(rest, '<'); bracket; bracket = strchr(rest, '<')) {
        text_add(out, rest, (size_t)(bracket - rest));
        text_print(out, "\\u003c");
        rest = bracket + 1;
    }
    text_print(out, "%s</script>\n", rest);
    cJSON_free(json);
}

static void add_words(bench_text *out, const cJSON *report) {
    cJSON *words = cJSON_CreateObject();
    cJSON_AddStringToObject(words, "software", ACCOUNT_SOFTWARE);
    cJSON_AddStringToObject(words, "queued", ACCOUNT_QUEUED);
    cJSON_AddStringToObject(words, "idle", ACCOUNT_IDLE);
    cJSON_AddStringToObject(words, "idle_gpu", ACCOUNT_IDLE_GPU);
    cJSON *accounts = cJSON_AddArrayToObject(words, "accounts");
    JSON_EACH (result, report, "cases")
        out->failed |= !accounts || !cJSON_AddItemToArray(accounts, account_create(result));
    add_data(out, "words", words);
    cJSON_Delete(words);
}

void report_html(const cJSON *report, bench_text *out) {
    text_print(out,
               "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
               "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
               "img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
               "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
               "<title>Winnow benchmark</title>\n<style>\n%s</style>\n"
               "<main><noscript>This page is laid out with JavaScript.</noscript></main>\n",
               page_page_css);
    cJSON *clean = json_clean_copy(report);
    add_data(out, "report", clean);
    add_words(out, clean);
    cJSON_Delete(clean);
    text_print(out, "<script>\n%s%s%s%s%s</script>\n</html>\n", page_elements_js, page_plots_js,
               page_map_js, page_level_js, page_page_js);
}

/* The ways of showing a report, on the frozen sample of version 1. */
#include <math.h>
#include <string.h>

#include "report/report.h"
#include "support/fixture.h"

#include "embedded/report-v1.json.h"

static cJSON *load_sample(void) {
    demo_error error = {""};
    cJSON *report = report_parse(report_v1_json, strlen(report_v1_json), "sample", &error);
    assert_string_equal(error.text, "");
    return report;
}

static cJSON *case_of(const cJSON *report, int index) {
    return cJSON_GetArrayItem(json_member(report, "cases"), index);
}

static void assert_holds(const bench_text *text, const char *words) {
    if (!strstr(text->bytes, words)) {
        fail_msg("\"%s\" is not in:\n%s", words, text->bytes);
    }
}

static void numbers_read_well(void **state) {
    (void)state;
    assert_string_equal(text_quantity(0.04123, "ms").text, "0.0412 ms");
    assert_string_equal(text_quantity(12.34, "x").text, "12.3x");
    assert_string_equal(text_quantity(5, "").text, "5");
    assert_string_equal(text_quantity(0, "bytes").text, "0 bytes");
    assert_string_equal(text_quantity(999999.7, "").text, "1,000,000");
    assert_string_equal(text_quantity(1e300, "").text, "1e+300");
    assert_string_equal(text_quantity(NAN, "ms").text, "-");
}

static void terminal_shows_the_driver_times_and_verdicts(void **state) {
    (void)state;
    cJSON *report = load_sample();
    bench_text text = {0};
    report_heading(report, &text);
    report_case(case_of(report, 0), &text);
    report_case(case_of(report, 1), &text);
    report_tally(report, &text);
    assert_holds(&text, "This is a software driver");
    assert_holds(&text, "2 ms   p99 2.40 ms, worst 2.40 ms, noise 5%");
    assert_holds(&text, "16 ms   8x the time");
    assert_holds(&text, "MISSED  faster than cull-twice: 8x (target: at least 10x)");
    assert_holds(&text, "OVER    the budget of 6 ms");
    assert_holds(&text, "Targets met: 1 of 2");
    text_free(&text);
    cJSON_Delete(report);
}

static void text_stays_text_in_markdown_and_html(void **state) {
    (void)state;
    cJSON *report = load_sample();
    bench_text text = {0};
    report_markdown(report, &text);
    assert_holds(&text, "\\</script\\>\\<b id=injected\\>\\&amp;\\|");
    assert_holds(&text, "| ground | 500,000 | 2 ms | 2.40 ms | 5% | cull-twice 16 ms (8x); cpu");
    assert_holds(&text, "| ground | faster than cull-twice | 8x | at least 10x | **missed** |");
    text_free(&text);

    report_html(report, &text);
    assert_holds(&text, "\\u003c/script>\\u003cb id=injected>");
    text_free(&text);
    cJSON_Delete(report);
}

static void only_changes_beyond_the_noise_are_listed(void **state) {
    (void)state;
    cJSON *before = load_sample();
    cJSON *after = load_sample();
    bench_text text = {0};
    json_set_number(case_of(after, 0), "median_ms", 2.19);
    report_changes(before, after, &text);
    assert_string_equal(text.bytes, "\nChanges that exceed the noise:\n  None, in 2 cases.\n");
    text_free(&text);

    json_set_number(case_of(after, 0), "median_ms", 2.5);
    json_set_number(json_member(case_of(after, 0), "figures")->child, "value", 5);
    json_set_number(case_of(after, 1), "objects", 1000);
    cJSON_SetValuestring(json_member(after, "renderer"), "another");
    report_changes(before, after, &text);
    assert_holds(&text, "ground: the median went from 2 ms to 2.50 ms (+25%, noise 10%)");
    assert_holds(&text, "ground: dispatches went from 4 to 5");
    assert_holds(&text, "frame: not compared, since it had 500,000 objects and now has 1,000");
    assert_holds(&text, "from another driver");
    text_free(&text);
    cJSON_Delete(before);
    cJSON_Delete(after);
}

static void what_is_not_a_report_is_refused_with_its_cause(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"", "old.json is not valid JSON, at line 1"},
        {"{\"version\": 1,\r\n\"cases\": [}", "not valid JSON, at line 2"},
        {"{\"version\": 1, \"cases\": []} {}", "not valid JSON"},
        {"[]", "is not a report"},
        {"\xEF\xBB\xBF{\"version\": 2}", "version 2, and this program reads version 1"},
        {"{\"version\": 1, \"cases\": [{\"name\": \"a\"}]}", "cases[0] lacks"},
        {"{\"version\": 1, \"cases\": [{\"name\": \"a\", \"median_ms\": 1, \"p99_ms\": \"1\"}]}",
         "cases[0] lacks a number for \"p99_ms\""}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        demo_error error;
        assert_null(report_parse(rows[i][0], strlen(rows[i][0]), "old.json", &error));
        assert_holds(&(bench_text){.bytes = error.text}, rows[i][1]);
    }
}

static void show_every_way(const cJSON *report, const cJSON *other) {
    bench_text text = {0};
    report_case(case_of(report, 0), &text);
    report_case(case_of(report, 1), &text);
    report_tally(report, &text);
    report_markdown(report, &text);
    report_changes(report, other, &text);
    report_changes(other, report, &text);
    assert_false(text.failed);
    assert_null(strstr(text.bytes, "(null)"));
    text_free(&text);
}

static void members_of_the_wrong_type_do_no_harm(void **state) {
    (void)state;
    static const char *const wrong[] = {"null", "1e999", "\"%n\"", "[1, [], {}]", "{\"a\": []}"};
    cJSON *whole = load_sample();
    for (int index = 0; index < 2; index++) {
        for (const cJSON *member = case_of(whole, index)->child; member; member = member->next) {
            for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
                cJSON *damaged = cJSON_Duplicate(whole, true);
                cJSON_ReplaceItemInObject(case_of(damaged, index), member->string,
                                          cJSON_Parse(wrong[i]));
                show_every_way(damaged, whole);
                cJSON_Delete(damaged);
            }
        }
    }
    cJSON_Delete(whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_read_well),
        cmocka_unit_test(terminal_shows_the_driver_times_and_verdicts),
        cmocka_unit_test(text_stays_text_in_markdown_and_html),
        cmocka_unit_test(only_changes_beyond_the_noise_are_listed),
        cmocka_unit_test(what_is_not_a_report_is_refused_with_its_cause),
        cmocka_unit_test(members_of_the_wrong_type_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The ways of showing a report, on the frozen samples of version 1. */
#include <math.h>
#include <string.h>

#include "report/clean.h"
#include "report/report.h"
#include "support/fixture.h"

#include "embedded/report-v1-level.json.h"
#include "embedded/report-v1.json.h"

static cJSON *load(const char *json) {
    demo_error error = {""};
    cJSON *report = report_parse(json, strlen(json), "sample", &error);
    assert_string_equal(error.text, "");
    return report;
}

static cJSON *load_sample(void) {
    return load(report_v1_json);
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
    assert_string_equal(text_quantity(2.675, "").text, "2.68");
    assert_string_equal(text_quantity(9.996, "").text, "10.0");
    assert_string_equal(text_quantity(-1234.5, "ms").text, "-1,235 ms");
    assert_string_equal(text_percent(0.125).text, "13%");
    assert_string_equal(text_percent(0.004).text, "<1%");
    assert_string_equal(text_percent(NAN).text, "-");
}

#define BAD "\xef\xbf\xbd"

static void only_what_could_act_on_a_terminal_is_replaced(void **state) {
    (void)state;
    /* The text, what is shown of it, and what is left when it is only made UTF-8. */
    static const char *const rows[][3] = {
        {"\xc3\xa9\xe6\x9c\xa8\xf0\x9f\x8c\xb3", "\xc3\xa9\xe6\x9c\xa8\xf0\x9f\x8c\xb3", NULL},
        {"a\tb\r\n", "a b  ", NULL},
        {"\x1b[0m\x7f\xc2\x9b", BAD "[0m" BAD BAD, NULL},
        {"\xe2\x80\xae-\xe2\x80\xac", BAD "-" BAD, NULL},       /* right to left, and back */
        {"\xc0\x80", BAD BAD, BAD BAD},                         /* too long a form */
        {"\xed\xa0\x80", BAD BAD BAD, BAD BAD BAD},             /* a surrogate */
        {"\xf4\x90\x80\x80", BAD BAD BAD BAD, BAD BAD BAD BAD}, /* past the last character */
        {"\xe6\x9c\"\xf0", BAD BAD "\"" BAD, BAD BAD "\"" BAD}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        cJSON *object = cJSON_CreateObject();
        cJSON_AddStringToObject(object, rows[i][0], rows[i][0]);
        cJSON *clean = json_clean_copy(object);
        assert_string_equal(json_text(clean, rows[i][1]), rows[i][1]);
        bench_text text = {0};
        text_add_utf8(&text, rows[i][0]);
        assert_string_equal(text.bytes, rows[i][2] ? rows[i][2] : rows[i][0]);
        text_free(&text);
        cJSON_Delete(clean);
        cJSON_Delete(object);
    }
}

/* The terminal and the Markdown of the level's sample, with the members of `json` in its case. */
static bench_text level_with(const char *json) {
    cJSON *report = load(report_v1_level_json);
    cJSON *members = cJSON_Parse(json);
    assert_non_null(members);
    for (const cJSON *member = members->child; member; member = member->next) {
        cJSON_DeleteItemFromObject(case_of(report, 0), member->string);
        cJSON_AddItemToObject(case_of(report, 0), member->string, cJSON_Duplicate(member, true));
    }
    bench_text text = {0};
    report_case(case_of(report, 0), &text);
    report_markdown(report, &text);
    cJSON_Delete(members);
    cJSON_Delete(report);
    return text;
}

static void a_level_is_told_no_more_than_was_seen(void **state) {
    (void)state;
    /* The members, what is then said, and what is not. */
    static const char *const rows[][3] = {
        {"{}", "To fit the budget:\n    - Draw at 1440 x 810, not 1920 x 1080\n    - Shadows",
         "tour"},
        {"{}", "Hide \"Wall\" (within the noise)\n", "\"Oak\" ("},
        {"{}", "off (slower)\n", "data:"},
        {"{}", "fewer (not tried: there is only one)\n", "at most 8.63 ms"},
        {"{\"budget\": {\"ms\": 5, \"met\": false}}", "Nothing that was tried fits", "To fit"},
        {"{\"budget\": {\"ms\": 9, \"met\": true}}", "8.63 ms, each timed alone", "To fit"},
        {"{\"budget\": {\"ms\": 6, \"p99_ms\": 9, \"cpu_bound\": true}}",
         "6 ms: The CPU takes 9 ms", "at most 9 ms"},
        {"{\"remedy\": {\"fits\": false, \"changes\": []}}", "No change was seen to help",
         "To fit"},
        {"{\"no_verdict\": \"It was not in view.\"}", "No verdict: It was not in view.",
         "the budget"},
        {"{\"level\": {\"objects\": 1, \"models\": 1}}", "has 1 object of 1 model,", "1 objects"},
        {"{\"queued\": {\"starved\": 0, \"warm_up\": {\"settled\": true}}}", "clocks settled",
         "Warning"},
        {"{\"note\": \"    1. @all #12 www.a.test :x:\"}",
         "\n1\\. @&#8203;all \\#&#8203;12 www.&#8203;a.test :&#8203;x:\n", "\n1."}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        bench_text text = level_with(rows[i][0]);
        assert_holds(&text, rows[i][1]);
        if (strstr(text.bytes, rows[i][2])) {
            fail_msg("\"%s\" is in:\n%s", rows[i][2], text.bytes);
        }
        text_free(&text);
    }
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

static void damage_each_member(const char *json) {
    static const char *const wrong[] = {"null", "1e999", "\"%n\"", "[1, [], {}]", "{\"a\": []}"};
    cJSON *whole = load(json);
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

static void members_of_the_wrong_type_do_no_harm(void **state) {
    (void)state;
    damage_each_member(report_v1_json);
    damage_each_member(report_v1_level_json);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_read_well),
        cmocka_unit_test(only_what_could_act_on_a_terminal_is_replaced),
        cmocka_unit_test(a_level_is_told_no_more_than_was_seen),
        cmocka_unit_test(terminal_shows_the_driver_times_and_verdicts),
        cmocka_unit_test(text_stays_text_in_markdown_and_html),
        cmocka_unit_test(only_changes_beyond_the_noise_are_listed),
        cmocka_unit_test(what_is_not_a_report_is_refused_with_its_cause),
        cmocka_unit_test(members_of_the_wrong_type_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

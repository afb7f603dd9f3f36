/* The sentences of a case's account. */
#include "report/account.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "report/clean.h"

enum { LONGEST_SENTENCE = 400 };

/* Below this share of the frames, a queue that ran dry cannot move the 99th percentile. */
static const double starved_limit = 0.01;

const cJSON *account_queued(const cJSON *result) {
    const cJSON *queued = json_member(result, "queued");
    return cJSON_IsObject(queued) ? queued : NULL;
}

void account_say(cJSON *to, const char *key, const char *format, ...) {
    bench_text whole = {0};
    bench_text shortened = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprint(&whole, format, arguments);
    va_end(arguments);
    text_add_shortened(&shortened, whole.bytes ? whole.bytes : "", LONGEST_SENTENCE);

    cJSON *text = cJSON_CreateString(shortened.bytes);
    if (!(key ? cJSON_AddItemToObject(to, key, text) : cJSON_AddItemToArray(to, text)))
        cJSON_Delete(text);
    text_free(&whole);
    text_free(&shortened);
}

static bench_words ms_of(const cJSON *object, const char *key) {
    return text_quantity(json_number(object, key), "ms");
}

/* "1 frame", "12 frames". */
static bench_words count_of(const cJSON *object, const char *key, const char *noun) {
    char unit[32];
    double count = json_number(object, key);
    snprintf(unit, sizeof unit, "%s%s", noun, count == 1.0 ? "" : "s");
    return text_quantity(count, unit);
}

static void add_title(cJSON *account, const cJSON *result) {
    const cJSON *queued = account_queued(result);
    bool sized = json_member(result, "objects") != NULL;
    account_say(account, "title", "%s (%s%s%s)", json_text(result, "summary"),
                sized ? count_of(result, "objects", "object").text : "", sized ? ", " : "",
                count_of(queued ? queued : result, "frames", "frame").text);
}

/* The title has the file, the route and the picture's size. */
static void add_level(cJSON *account, const cJSON *level) {
    if (cJSON_IsObject(level))
        account_say(account, "level",
                    "The level has %s of %s, and %s at full detail. It is drawn with %s a pixel.",
                    count_of(level, "objects", "object").text,
                    count_of(level, "models", "model").text,
                    count_of(level, "triangles", "triangle").text,
                    count_of(level, "samples", "sample").text);
}

/* Whether the changes fit is worked out anew, since --from may have set another budget. */
static void add_remedy(cJSON *account, const cJSON *result, double budget_ms) {
    const cJSON *found = json_member(result, "remedy");
    if (!cJSON_IsObject(found))
        return;
    bool fits = json_number(found, "p99_ms") <= budget_ms;
    cJSON *remedy = cJSON_AddObjectToObject(account, "remedy");
    if (!json_first(found, "changes") && fits) {
        account_say(remedy, "heading", "The miss did not repeat");
        account_say(remedy, "text",
                    "Measured again with no change, 99%% of frames took at most %s. "
                    "Close other programs, and run again.",
                    ms_of(found, "p99_ms").text);
        return;
    }
    if (!json_first(found, "changes")) {
        account_say(remedy, "heading", "No change was seen to help");
        account_say(remedy, "text", "The level itself must get lighter, or the budget larger.");
        return;
    }

    account_say(remedy, "heading", "%s",
                fits ? "To fit the budget" : "Nothing that was tried fits. This came closest");
    cJSON *changes = cJSON_AddArrayToObject(remedy, "changes");
    JSON_EACH (entry, found, "changes") {
        const char *name = cJSON_IsString(entry) ? entry->valuestring : "";
        const char *text = json_text(json_find(result, "changes", name), "text");
        account_say(changes, NULL, "%s", text[0] ? text : name);
    }
    account_say(remedy, "text", "Then 99%% of frames took at most %s (%s tried).%s",
                ms_of(found, "p99_ms").text, count_of(found, "tried", "set").text,
                islessgreater(json_number(found, "budget_ms"), budget_ms)
                    ? " They were chosen for another budget: run again for this one."
                    : "");
}

static void add_verdict(cJSON *account, const cJSON *result) {
    const cJSON *budget = json_member(result, "budget");
    const char *reason = json_text(result, "no_verdict");
    if (!reason[0] && !cJSON_IsObject(budget))
        return;
    cJSON *verdict = cJSON_AddObjectToObject(account, "verdict");
    if (reason[0]) {
        account_say(verdict, "outcome", "none");
        account_say(verdict, "heading", "No verdict");
        account_say(verdict, "text", "%s", reason);
        return;
    }

    bool met = json_flag(budget, "met");
    const cJSON *judged = json_member(budget, "p99_ms") ? budget : result;
    account_say(verdict, "outcome", "%s", met ? "within" : "over");
    account_say(verdict, "heading", "%s the budget of %s", met ? "Within" : "Over",
                ms_of(budget, "ms").text);
    bool other_method =
        account_queued(result) && strcmp(json_text(budget, "method"), "queued") != 0;
    if (json_flag(budget, "cpu_bound"))
        account_say(
            verdict, "text",
            "The CPU takes %s to submit a frame, which is longer than the GPU takes to draw it.",
            ms_of(judged, "p99_ms").text);
    else
        account_say(verdict, "text", "99%% of frames take at most %s%s.",
                    ms_of(judged, "p99_ms").text, other_method ? ", each timed alone" : "");
    if (!met)
        add_remedy(account, result, json_number(budget, "ms"));
}

static void add_method(cJSON *account, const cJSON *queued, const cJSON *budget) {
    if (!queued)
        return;
    cJSON *sentences = cJSON_AddArrayToObject(account, "method");
    const cJSON *warm_up = json_member(queued, "warm_up");
    const cJSON *in_flight = json_member(queued, "in_flight");
    if (json_first(queued, "baselines"))
        account_say(sentences, NULL, "A baseline that works on the CPU is given its time there.");
    if (in_flight)
        account_say(sentences, NULL,
                    "With %s in flight, as in a game, a frame comes every %s (p99 %s).",
                    count_of(in_flight, "frames", "frame").text, ms_of(in_flight, "median_ms").text,
                    ms_of(in_flight, "p99_ms").text);
    if (json_member(queued, "cpu_ms"))
        account_say(sentences, NULL, "The CPU takes %s to submit a frame.",
                    ms_of(queued, "cpu_ms").text);

    cJSON *warnings = cJSON_AddArrayToObject(account, "warnings");
    if (json_flag(warm_up, "settled"))
        account_say(sentences, NULL, "The GPU's clocks settled in a warm-up of %s (%s).",
                    count_of(warm_up, "frames", "frame").text, ms_of(warm_up, "ms").text);
    else if (warm_up)
        account_say(warnings, NULL,
                    "The GPU's clocks did not settle in a warm-up of %s (%s), so times may drift. "
                    "Close other programs, plug a laptop in, and run again.",
                    count_of(warm_up, "frames", "frame").text, ms_of(warm_up, "ms").text);
    if (json_flag(budget, "met") && json_number(in_flight, "median_ms") > json_number(budget, "ms"))
        account_say(
            warnings, NULL,
            "With frames in flight one comes every %s, which is over the budget. The GPU may "
            "slow down when it gets no rest, or the frame has work that is timed apart.",
            ms_of(in_flight, "median_ms").text);
    if (json_number(queued, "starved") >= starved_limit)
        account_say(warnings, NULL,
                    "The queue may have run dry in %s of the frames. Their times include the GPU's "
                    "wait for the CPU, and may be too high.",
                    text_percent(json_number(queued, "starved")).text);
}

static void add_hints(cJSON *account, const cJSON *result) {
    cJSON *hints = cJSON_AddArrayToObject(account, "hints");
    JSON_EACH (hint, result, "hints") {
        if (json_text(hint, "text")[0])
            account_say(hints, NULL, "%s", json_text(hint, "text"));
    }
}

static void add_worst_frame(cJSON *account, const cJSON *frame) {
    if (!cJSON_IsObject(frame))
        return;
    double seconds = json_number(frame, "seconds");
    bench_words index = text_quantity(json_number(frame, "index"), "");
    if (seconds > 0.0)
        account_say(account, "worst_frame", "The worst frame took %s: frame %s, %s along the path.",
                    ms_of(frame, "ms").text, index.text, text_quantity(seconds, "s").text);
    else
        account_say(account, "worst_frame", "The worst frame took %s: frame %s.",
                    ms_of(frame, "ms").text, index.text);
}

cJSON *account_create(const cJSON *result) {
    cJSON *account = result ? cJSON_CreateObject() : NULL;
    if (!account)
        return NULL;
    add_title(account, result);
    add_level(account, json_member(result, "level"));
    add_verdict(account, result);
    add_method(account, account_queued(result), json_member(result, "budget"));
    add_hints(account, result);
    add_worst_frame(account, json_member(result, "worst_frame"));
    account_add_tables(account, result);
    return account;
}

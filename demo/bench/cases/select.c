/* The best 64 of many scores or sounds, against our own sort of them all. The sort is handed its
 * scores and indices ready made, outside its time. */
#include "cases.h"
#include "common/noise.h"

#include <winnow/queries.h>
#include <winnow/sort.h>

#include <math.h>
#include <string.h>

enum { BEST = 64, USUAL_COUNT = 200000 };

typedef struct ranking {
    bench *b;
    uint32_t count;
    float *scores;
    uint32_t *indices;
    GLuint gpu_scores, chosen; /* for selection */
    GLuint keys, values;       /* for the sort */
} ranking;

static ranking ranking_of(bench *b, uint32_t count) {
    const size_t size = count * sizeof(float);
    const ranking made = {.b = b,
                          .count = count,
                          .scores = bench_alloc(b, count, sizeof(float)),
                          .indices = bench_alloc(b, count, sizeof(uint32_t)),
                          .gpu_scores = bench_buffer(b, size, NULL),
                          .chosen = bench_buffer(b, (1 + BEST) * sizeof(uint32_t), NULL),
                          .keys = bench_buffer(b, size, NULL),
                          .values = bench_buffer(b, size, NULL)};
    for (uint32_t i = 0; made.indices && i < count; i++) {
        made.indices[i] = i;
    }
    return made;
}

static bool upload(void *user, uint32_t frame) {
    (void)frame;
    const ranking *r = user;
    const GLsizeiptr size = (GLsizeiptr)(r->count * sizeof(float));
    glNamedBufferSubData(r->gpu_scores, 0, size, r->scores);
    glNamedBufferSubData(r->keys, 0, size, r->scores);
    glNamedBufferSubData(r->values, 0, size, r->indices);
    return true;
}

static bool sort_all(void *user, uint32_t frame) {
    (void)frame;
    const ranking *r = user;
    const wn_sort_desc desc = {
        sizeof desc,       {.name = r->keys},        {.name = r->values},
        .count = r->count, .key_type = WN_KEY_FLOAT, .flags = WN_SORT_DESCENDING};
    return bench_ok(r->b, wn_sort(bench_context(r->b), &desc));
}

/* Returns how many there are. */
static uint32_t read_top_of_sort(const ranking *r, uint32_t top[BEST]) {
    const uint32_t count = r->count < BEST ? r->count : BEST;
    glGetNamedBufferSubData(r->values, 0, (GLsizeiptr)(count * sizeof *top), top);
    return count;
}

static bool select_best(void *user, uint32_t frame) {
    (void)frame;
    const ranking *r = user;
    const wn_select_desc desc = {
        sizeof desc, {.name = r->gpu_scores}, {.name = r->chosen}, r->count, BEST};
    return bench_ok(r->b, wn_select(bench_context(r->b), &desc));
}

static bool selection_tops_the_sort(const ranking *r) {
    uint32_t chosen[1 + BEST], top[BEST];
    glGetNamedBufferSubData(r->chosen, 0, sizeof chosen, chosen);
    return read_top_of_sort(r, top) == chosen[0] &&
           memcmp(chosen + 1, top, chosen[0] * sizeof *top) == 0;
}

bool bench_select(bench *b) {
    const uint32_t count = bench_objects(b, USUAL_COUNT);
    ranking varied = ranking_of(b, count), tied = ranking_of(b, count);
    if (bench_failed(b)) {
        return false;
    }
    demo_random random = {1};
    for (uint32_t i = 0; i < count; i++) {
        varied.scores[i] = demo_random_between(&random, 0.001f, 1);
        tied.scores[i] = 1;
    }
    upload(&varied, 0);
    upload(&tied, 0);

    const bench_rival rivals[] = {
        {"winnow", .frame = select_best, .user = &varied},
        {"full-sort", upload, sort_all, .user = &varied},
        {"winnow-tied", .frame = select_best, .user = &tied},
        {"full-sort-tied", upload, sort_all, .user = &tied},
    };
    if (!bench_race(b, &(bench_race_desc){rivals, 4, .warm_up = 2, .frames = 20})) {
        return false;
    }
    bench_agree(b, "the selection is the top of the sort",
                selection_tops_the_sort(&varied) && selection_tops_the_sort(&tied));
    bench_target_faster(b, "full-sort", 5);
    bench_target_at_least(b, "faster than full-sort when all scores tie",
                          bench_ratio(b, "full-sort-tied") / bench_ratio(b, "winnow-tied"), 5, "x");
    return true;
}

typedef struct soundscape {
    ranking ranking;
    float (*sounds)[4];
    wn_voices *voices;
    wn_listen_desc desc;
    wn_voice playing[BEST];
    bool agreed;
} soundscape;

/* Walks the listener on, and ranks the sounds for the sort. */
static bool walk(void *user, uint32_t frame) {
    soundscape *s = user;
    s->desc.listener[0] = 3 * (float)frame;
    for (uint32_t i = 0; i < s->ranking.count; i++) {
        const float *sound = s->sounds[i];
        const float x = sound[0] - s->desc.listener[0];
        s->ranking.scores[i] =
            sound[3] / fmaxf(x * x + sound[1] * sound[1] + sound[2] * sound[2], 1);
    }
    for (uint32_t i = 0; i < BEST; i++) {
        s->ranking.scores[s->playing[i].index] *=
            s->playing[i].energy > 0 ? 1 + s->desc.hysteresis : 1;
    }
    return true;
}

static bool hear(void *user, uint32_t frame) {
    (void)frame;
    soundscape *s = user;
    return bench_ok(s->ranking.b, wn_voices_listen(s->voices, &s->desc));
}

static bool compare_voices(void *user, uint32_t frame) {
    (void)frame;
    soundscape *s = user;
    if (!bench_ok(s->ranking.b, wn_voices_read(s->voices, true, s->playing))) {
        return false;
    }
    uint32_t top[BEST];
    const uint32_t count = read_top_of_sort(&s->ranking, top);
    const float least = s->ranking.scores[top[count - 1]] * 0.99999f;
    uint32_t loud = 0;
    for (uint32_t i = 0; i < BEST; i++) {
        loud += s->playing[i].energy > 0 && s->ranking.scores[s->playing[i].index] >= least;
    }
    s->agreed &= loud == count;
    return true;
}

bool bench_voices(bench *b) {
    const uint32_t count = bench_objects(b, USUAL_COUNT);
    soundscape s = {ranking_of(b, count), bench_alloc(b, count, sizeof *s.sounds), .agreed = true};
    if (bench_failed(b) || !bench_ok(b, wn_voices_create(bench_context(b), BEST, &s.voices))) {
        return false;
    }
    demo_random random = {1};
    for (uint32_t i = 0; i < count; i++) {
        s.sounds[i][0] = demo_random_between(&random, -2000, 2000);
        s.sounds[i][1] = demo_random_between(&random, -10, 10);
        s.sounds[i][2] = demo_random_between(&random, -2000, 2000);
        s.sounds[i][3] = expf(demo_random_between(&random, 0, 7));
    }
    s.desc = (wn_listen_desc){sizeof s.desc,
                              {.name = bench_buffer(b, count * sizeof *s.sounds, s.sounds)},
                              .count = count,
                              .hysteresis = 0.25f};

    const bench_rival rivals[] = {{"winnow", .frame = hear, .user = &s},
                                  {"full-sort", upload, sort_all, .user = &s.ranking}};
    const bool raced =
        !bench_failed(b) && bench_race(b, &(bench_race_desc){rivals, 2, walk, compare_voices, &s,
                                                             .warm_up = 2, .frames = 30});
    bench_agree(b, "the voices are the top of the sort in every frame", s.agreed);
    bench_target_faster(b, "full-sort", 5);
    return raced;
}

#include "harness/scopes.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "report/json.h"

static bool is_apart(const bench_scopes *scopes, const char *name) {
    return scopes->apart && strcmp(scopes->apart, name) == 0;
}

/* Sorting and selection count toward the scope that asked for them. */
static bool serves_its_parent(const wn_profile_scope *scope) {
    return scope->depth > 0 &&
           (strcmp(scope->name, "sort") == 0 || strcmp(scope->name, "select") == 0);
}

/* A scope takes no time in the frames that lack it. NULL when there is no room for another. */
static double *times_of(bench *b, bench_scopes *scopes, const char *name) {
    for (size_t i = 0; i < scopes->count; i++) {
        if (strcmp(scopes->series[i].name, name) == 0)
            return scopes->series[i].ms;
    }
    if (scopes->count == BENCH_MAX_SCOPES)
        return NULL;
    double *ms = bench_alloc_in(b, scopes->memory, scopes->frames, sizeof *ms);
    if (ms) {
        bench_series *series = &scopes->series[scopes->count++];
        snprintf(series->name, sizeof series->name, "%s", name);
        series->ms = ms;
    }
    return ms;
}

static double own_ms(const wn_profile *profile, uint32_t index) {
    const wn_profile_scope *scopes = profile->scopes;
    uint32_t depth = scopes[index].depth;
    double ns = (double)scopes[index].gpu_ns;
    for (uint32_t i = index + 1; i < profile->scope_count && scopes[i].depth > depth; i++) {
        if (scopes[i].depth == depth + 1 && !serves_its_parent(&scopes[i]))
            ns -= (double)scopes[i].gpu_ns;
    }
    return fmax(ns, 0.0) * 1e-6;
}

double bench_scopes_add(bench *b, bench_scopes *scopes, size_t frame, const wn_profile *profile) {
    double apart_ms = 0.0;
    uint32_t apart_depth = UINT32_MAX;
    for (uint32_t i = 0; i < profile->scope_count; i++) {
        const wn_profile_scope *scope = &profile->scopes[i];
        if (scope->depth > apart_depth || serves_its_parent(scope))
            continue;
        bool apart = is_apart(scopes, scope->name);
        apart_depth = apart ? scope->depth : UINT32_MAX;

        double ms = apart ? (double)scope->gpu_ns * 1e-6 : own_ms(profile, i);
        double *times = times_of(b, scopes, scope->name);
        if (times)
            times[frame] += ms;
        if (apart)
            apart_ms += ms;
    }
    return apart_ms;
}

void bench_scopes_record(bench *b, const bench_scopes *scopes, cJSON *times) {
    for (size_t i = 0; i < scopes->count; i++) {
        const bench_series *series = &scopes->series[i];
        bench_summary time = bench_summary_of(b, series->ms, scopes->frames);
        cJSON *entry = json_append(times, "stages", series->name);
        json_set_number(entry, "median_ms", time.median);
        json_set_number(entry, "p99_ms", time.p99);
        json_set_number(entry, "worst_ms", time.worst);
        json_set_number(entry, "noise", time.noise);
        cJSON_AddBoolToObject(entry, "apart", is_apart(scopes, series->name));
        json_set_numbers(entry, "frames_ms", series->ms, scopes->frames);
    }
}

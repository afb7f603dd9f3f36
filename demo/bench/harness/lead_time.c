#include "harness/lead_time.h"

#include <math.h>

/* The first frame may compile shaders, so the second starts afresh too. */
static bool starts_afresh(const lead_time *lead) {
    return lead->frames < 2 || lead->starved_in_a_row >= 3;
}

double lead_time_ms(const lead_time *lead) {
    double ms = starts_afresh(lead) ? 0.0 : 1.5 * lead->peak_ms;
    return fmin(ms + LEAD_LEAST_MS, LEAD_MOST_MS);
}

void lead_time_learn(lead_time *lead, double cpu_ms, bool starved) {
    if (starts_afresh(lead)) {
        *lead = (lead_time){.cpu_ms = cpu_ms, .peak_ms = cpu_ms, .frames = lead->frames + 1};
        return;
    }
    /* One long hitch should not slow the frames after it. */
    double needed_ms =
        starved ? fmin(fmax(cpu_ms, lead_time_ms(lead)), 4.0 * lead_time_ms(lead)) : cpu_ms;
    lead->peak_ms = fmax(0.97 * lead->peak_ms, needed_ms);
    lead->starved_in_a_row = starved ? lead->starved_in_a_row + 1 : 0;
    if (!starved)
        lead->cpu_ms = cpu_ms;
}

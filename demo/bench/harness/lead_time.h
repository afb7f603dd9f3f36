/* How much ballast a rival needs: enough for the CPU to get its whole frame into the queue.
 *
 * A frame may also outlast its ballast because a call waited for the GPU. More ballast then only
 * adds to its CPU time. So frames that keep starving the GPU are tried with the least ballast, and
 * their CPU time is taken from those trials. */
#ifndef BENCH_LEAD_TIME_H
#define BENCH_LEAD_TIME_H

#include <stdbool.h>
#include <stdint.h>

/* For the CPU to wake, and for its commands to reach the GPU. */
#define LEAD_LEAST_MS 1.0
#define LEAD_MOST_MS 50.0

/* Start from {0}. */
typedef struct lead_time {
    double cpu_ms;  /* of the latest frame that ballast cannot have held up for long */
    double peak_ms; /* of recent frames */
    uint32_t frames, starved_in_a_row;
} lead_time;

/* For the next frame. */
double lead_time_ms(const lead_time *lead);
/* Takes that frame's CPU time, and whether the ballast ran out before the frame was queued. */
void lead_time_learn(lead_time *lead, double cpu_ms, bool starved);

#endif

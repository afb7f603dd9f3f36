/* Time. system_posix.c and system_windows.c implement it. */
#ifndef DEMO_CLOCK_H
#define DEMO_CLOCK_H

/* Seconds from some fixed moment, on a clock that never goes back. */
double demo_seconds(void);

/* The CPU time of the calling thread. Windows counts that in ticks of 15 ms, so there it is
 * demo_seconds, and includes the time that the thread waits. */
double demo_thread_seconds(void);

/* Returns at once unless `seconds` is positive. */
void demo_sleep(double seconds);

#endif

/* The driver's debug messages, on standard error. A message is printed when it first comes, so that
 * a crash does not lose it. Repeats, which may differ in their numbers, are only counted. */
#ifndef WINNOW_DEMO_DEBUG_LOG_H
#define WINNOW_DEMO_DEBUG_LOG_H

typedef struct debug_log debug_log;

/* Listens to the current context, which says most if it is a debug context. NULL without memory. */
debug_log *debug_log_start(void);
/* Prints the counts, while that context is still current. `log` may be NULL. */
void debug_log_end(debug_log *log);

#endif

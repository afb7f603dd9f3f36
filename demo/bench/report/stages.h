/* What each of the profiler's scopes is, in an artist's words. */
#ifndef BENCH_STAGES_H
#define BENCH_STAGES_H

typedef struct stage_meaning {
    const char *name;
    const char *does;  /* short enough to follow the name on a terminal */
    const char *grows; /* what makes it slower */
} stage_meaning;

/* Both texts are empty for a scope that neither the library nor the demo has. */
stage_meaning stage_meaning_of(const char *name);

#endif

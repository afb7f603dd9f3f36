/* Measures a level's path again with things changed. */
#ifndef BENCH_TRIALS_H
#define BENCH_TRIALS_H

#include "level/census.h"

/* After the race and its verdict, it states "changes", and if the budget was missed "remedy". */
bool trials_run(const bench_pilot *pilot, const bench_census *census);

#endif

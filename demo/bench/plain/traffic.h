/* Memory traffic of a still scene's prepare, computed from the kernels' access pattern. */
#ifndef BENCH_TRAFFIC_H
#define BENCH_TRAFFIC_H

#include "plain/cullers.h"

/* States the slots that the latest frame tested. For a still plain that lists all that is in the
 * frustum, it adds the bytes read and written and the global atomics, for Winnow and for
 * cull-twice. Bytes are what the kernels ask for, whether or not a cache has it. Winnow's atomics
 * are the most there can be: it gathers those of a subgroup that go to the same counter. */
bool traffic_report(const winnow_culler *culler);

#endif

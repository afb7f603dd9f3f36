/* The report's pictures. Each is stored in it as a data URL, so the page needs no other file. */
#ifndef BENCH_PICTURES_H
#define BENCH_PICTURES_H

#include "level/pilot.h"

/* After the race, it states "worst_frame". */
bool pictures_state_worst_frame(const bench_pilot *pilot);
/* States "map". It leaves the app with another size, camera and sun, so it comes last. */
bool pictures_state_map(const bench_pilot *pilot);

#endif

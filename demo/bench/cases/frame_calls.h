/* What a frame of the battle asks of the driver, counted at the OpenGL layer. */
#ifndef BENCH_FRAME_CALLS_H
#define BENCH_FRAME_CALLS_H

#include "app/app.h"
#include "bench.h"

enum { BATTLE_USUAL_OBJECTS = 500000, BATTLE_FRAMES_A_SECOND = 60 };

/* The battle as the command line asks for it. */
demo_app_desc bench_battle_desc(bench *b, uint32_t objects);
/* Flies a battle of its own, and states the counts of its median and worst frames. */
bool bench_count_battle_calls(bench *b, uint32_t objects);

#endif

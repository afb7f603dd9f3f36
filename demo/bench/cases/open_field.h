/* The worst scene for occlusion culling: it does all its work, and finds nothing to hide. */
#ifndef BENCH_OPEN_FIELD_H
#define BENCH_OPEN_FIELD_H

#include "app/app.h"

extern const demo_scene bench_open_field_scene;

#endif

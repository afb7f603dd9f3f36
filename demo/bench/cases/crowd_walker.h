/* The crowd's generated character: a walker 1.8 m tall, who faces +Z. */
#ifndef BENCH_CROWD_WALKER_H
#define BENCH_CROWD_WALKER_H

#include "app/app.h"

/* One mesh with weights at every level. */
bool walker_create_asset(const wn_asset_desc *desc, wn_asset **asset, demo_error *error);
bool walker_create_walk(demo_app *app, wn_skeleton *skeleton, wn_clip *clip);

#endif

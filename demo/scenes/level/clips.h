/* Which of a file's clips is played. `asked` is the text of --clip, or NULL. */
#ifndef LEVEL_CLIPS_H
#define LEVEL_CLIPS_H

#include <winnow/assets.h>

#include "common/error.h"

/* By default the first. `*clip` may become WN_ASSET_ALL_CLIPS, or WN_ASSET_NONE. */
bool level_choose_clip(const wn_asset *asset, const char *asked, uint32_t *clip, demo_error *error);
/* For an asset of one mesh: by default a walk, else a run, else the first that moves it. */
bool level_choose_walk(const wn_asset *asset, const char *asked, uint32_t *clip, demo_error *error);

/* Of all clips, the longest's; of none, 0. */
double level_clip_seconds(const wn_asset *asset, uint32_t clip);

#endif

#include "scenes/level/clips.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool refuse_clip(const wn_asset *asset, const char *asked, demo_error *error) {
    enum { MOST_LISTED = 8 };
    char names[512] = "";
    for (uint32_t i = 0; i < asset->clip_count && i < MOST_LISTED; i++) {
        size_t length = strlen(names);
        (void)snprintf(names + length, sizeof names - length, "%s %u '%.50s'", i ? "," : ":", i,
                       asset->clips[i]->name);
    }
    return demo_fail(error, "the file has no clip '%s'; it has %u%s%s", asked, asset->clip_count,
                     names, asset->clip_count > MOST_LISTED ? ", ..." : "");
}

bool level_choose_clip(const wn_asset *asset, const char *asked, uint32_t *clip,
                       demo_error *error) {
    uint32_t first = asset->clip_count > 0 ? 0 : WN_ASSET_NONE;
    *clip = asked ? wn_asset_find(asset, WN_ASSET_LIST_CLIPS, asked) : first;
    if (!asked || *clip != WN_ASSET_NONE || strcmp(asked, "none") == 0)
        return true;
    if (strcmp(asked, "all") == 0) {
        *clip = first == WN_ASSET_NONE ? first : WN_ASSET_ALL_CLIPS;
        return true;
    }
    char *end;
    unsigned long number = strtoul(asked, &end, 10);
    *clip = (uint32_t)number;
    return (isdigit((unsigned char)asked[0]) && !*end && number < asset->clip_count) ||
           refuse_clip(asset, asked, error);
}

/* `word` is in small letters, and `name` in any. */
static bool has_word(const char *name, const char *word) {
    for (; *name; name++) {
        size_t i = 0;
        while (word[i] && tolower((unsigned char)name[i]) == word[i])
            i++;
        if (!word[i])
            return true;
    }
    return false;
}

static int likeness_to_a_walk(const char *name) {
    int gait = has_word(name, "walk") ? 2 : has_word(name, "run");
    bool aside = has_word(name, "back") || has_word(name, "left") || has_word(name, "right");
    return gait > 0 && !aside ? 2 + gait : gait;
}

bool level_choose_walk(const wn_asset *asset, const char *asked, uint32_t *clip,
                       demo_error *error) {
    if (asked)
        return level_choose_clip(asset, asked, clip, error);
    uint32_t skin = asset->meshes[0]->skin;
    int best = -1;
    *clip = WN_ASSET_NONE;
    for (size_t i = 0; skin != WN_ASSET_NONE && i < asset->skins[skin]->baked_clip_count; i++) {
        uint32_t own = asset->skins[skin]->baked_clips[i]->clip;
        int likeness = likeness_to_a_walk(asset->clips[own]->name);
        if (likeness > best) {
            best = likeness;
            *clip = own;
        }
    }
    return true;
}

double level_clip_seconds(const wn_asset *asset, uint32_t clip) {
    double seconds = 0;
    for (uint32_t i = 0; i < asset->clip_count; i++) {
        if (i == clip || clip == WN_ASSET_ALL_CLIPS)
            seconds = fmax(seconds, asset->clips[i]->seconds);
    }
    return seconds;
}

/* Users' scenes, through winnow::assets. */
#ifndef DEMO_USER_FILES_H
#define DEMO_USER_FILES_H

#include <winnow/assets.h>

#include "common/error.h"

/* As demo_check, without the library call's name: the message starts with the file's. */
bool demo_check_load(demo_error *error, wn_result result);
/* Prints the asset's warnings. It refuses, and destroys, one that has nothing to show. */
bool demo_accept_asset(wn_asset **asset, const char *path, demo_error *error);
/* Both of those, after wn_asset_load. */
bool demo_load_asset(const wn_asset_desc *desc, wn_asset **asset, demo_error *error);

#endif

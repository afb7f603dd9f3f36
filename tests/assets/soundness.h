/* What assets.h promises of every asset, for the tests and the fuzzer. */
#ifndef WINNOW_TESTS_ASSETS_SOUNDNESS_H
#define WINNOW_TESTS_ASSETS_SOUNDNESS_H

#include <winnow/assets.h>

/* The first promise that it breaks, or NULL. It reads every array to its end. */
const char *broken_promise(const wn_asset *asset);

#endif

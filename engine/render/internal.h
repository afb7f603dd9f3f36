/* What the renderer offers the libraries that build on it, beyond render.h. */
#ifndef WN_RENDER_INTERNAL_H
#define WN_RENDER_INTERNAL_H

#include "base/error.h"
#include "base/owned.h"

#include <winnow/render.h>

/* The list for wn_own: the renderer destroys what is on it before anything of its own. */
WN_INTERNAL wn_owned **wn_renderer_dependents(wn_renderer *renderer);

#endif

/* Heroes: objects whose joints the host gives. Each plays a clip of its own, with one frame that is
 * written again and again. So it fades to and from other clips as any object does. */
#ifndef WN_ANIMATION_HEROES_H
#define WN_ANIMATION_HEROES_H

#include "base/heap.h"

#include <winnow/animation.h>

typedef struct wn_hero {
    wn_object object;
    uint32_t clip; /* its index */
    bool unsent;
} wn_hero;

typedef WN_ARRAY(wn_hero) wn_heroes;

/* Forgets the heroes that were removed, and those of one skeleton or of WN_NO_SKELETON. */
void wn_heroes_drop(wn_animator *animator, int64_t skeleton);
wn_result wn_heroes_send(wn_animator *animator);

#endif

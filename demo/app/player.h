/* One run of winnow-demo: the app that it plays, in a window or with none. */
#ifndef DEMO_PLAYER_H
#define DEMO_PLAYER_H

#include "app/command_line.h"
#include "app/window.h"

typedef struct demo_player {
    demo_request request;
    demo_window *window; /* NULL when headless */
    demo_app *app;       /* NULL until the first is made */
    char *dropped_path;  /* what the app's settings point at, after a drop */
    double first_frame_at, flight_at;
    demo_error error;
} demo_player;

/* Each makes the app and plays it until the frames are done, or the window is closed. If that
 * happens while the first file is still loading, there is no app. */
bool demo_play_headless(demo_player *player);
bool demo_play_in_window(demo_player *player);

#endif

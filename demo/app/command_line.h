/* What winnow-demo was asked to do. */
#ifndef DEMO_COMMAND_LINE_H
#define DEMO_COMMAND_LINE_H

#include "app/app.h"

#define DEMO_PROGRAM "winnow-demo"

typedef struct demo_request {
    const demo_scene *scene;
    demo_settings settings;
    uint32_t frames; /* 0 if not given */
    double start;    /* seconds into the flight */
    bool headless, debug_messages;
    const char *device;
    const char *screenshot, *json;
    const char *on, *off; /* names of switches, with commas between */
} demo_request;

/* As demo_parse_command: false if the program should exit, with `*status`. */
bool demo_request_parse(demo_request *request, int argc, char **argv, int *status);
void demo_request_apply_switches(const demo_request *request, demo_app *app);

#endif

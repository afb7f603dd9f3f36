/* What the current context's driver says about itself. */
#ifndef WINNOW_DEMO_DRIVER_H
#define WINNOW_DEMO_DRIVER_H

#include <stdbool.h>

/* Its GL_RENDERER, and never NULL. */
const char *driver_name(void);
/* Whether it runs on the CPU. */
bool driver_is_software(void);
/* Its strings, limits and extensions, one a line, on standard output. */
void driver_print_details(void);

#endif

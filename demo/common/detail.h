/* The two levels of detail that the programs' --detail chooses between. */
#ifndef DEMO_DETAIL_H
#define DEMO_DETAIL_H

#include "common/error.h"

typedef enum demo_detail { DEMO_DETAIL_AUTO, DEMO_DETAIL_LOW, DEMO_DETAIL_HIGH } demo_detail;

/* A NULL `name` leaves `detail` as it is. */
bool demo_parse_detail(const char *name, demo_detail *detail, demo_error *error);

#endif

#include "common/detail.h"

#include <string.h>

bool demo_parse_detail(const char *name, demo_detail *detail, demo_error *error) {
    if (name && strcmp(name, "low") == 0)
        *detail = DEMO_DETAIL_LOW;
    else if (name && strcmp(name, "high") == 0)
        *detail = DEMO_DETAIL_HIGH;
    else if (name)
        return demo_fail(error, "--detail needs low or high, not '%s'", name);
    return true;
}

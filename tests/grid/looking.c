#include "grid/looking.h"

#include <string.h>

enum { MAX_PLAN = 256 };

static const wn_camera *aim(test_camera *who, vec3 eye, vec3 direction, vec3 up) {
    glm_look(eye, direction, up, who->view);
    glm_frustum(-0.125f, 0.125f, -0.125f, 0.125f, 0.125f, 1000, who->projection);
    who->camera =
        (wn_camera){sizeof(wn_camera), who->view[0], who->projection[0], 1000, 1000, .flags = 0};
    return &who->camera;
}

const wn_camera *look_down_from(test_camera *who, float x, float y, float z) {
    return aim(who, (vec3){x, y, z}, (vec3){0, -1, 0}, (vec3){0, 0, -1});
}

const wn_camera *look_along(test_camera *who, vec3 eye, vec3 direction) {
    return aim(who, eye, direction, (vec3){0, 1, 0});
}

wn_grid *grid_from(const char *plan) {
    uint8_t cells[MAX_PLAN];
    uint32_t count = 0;
    for (const char *c = plan; *c; c++)
        if (*c != ' ')
            cells[count++] =
                (uint8_t)((*c == '#' ? WN_CELL_SOLID : 0) | (*c == '|' ? WN_CELL_WALL_X : 0) |
                          (*c == '_' ? WN_CELL_WALL_Z : 0));
    uint32_t width = (uint32_t)strcspn(plan, " ");
    wn_grid_desc desc = {sizeof desc, .cells = cells, .width = width, .depth = count / width};
    wn_grid *grid = NULL;
    assert_ok(wn_grid_create(&desc, &grid));
    return grid;
}

void assert_seen(const wn_grid *grid, const char *expected) {
    char seen[MAX_PLAN] = {0};
    uint32_t pitch = (uint32_t)strcspn(expected, " ") + 1;
    for (uint32_t i = 0; expected[i]; i++) {
        seen[i] = ' ';
        if (expected[i] != ' ')
            seen[i] = wn_grid_sees(grid, i % pitch, i / pitch) ? 'o' : '.';
    }
    assert_string_equal(seen, expected);
}

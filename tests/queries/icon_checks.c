#include "queries/icon_checks.h"

#include <cglm/cglm.h>

#include <math.h>
#include <stdlib.h>

icon_input *random_icons(uint32_t count, uint32_t levels) {
    uint64_t seed = count + levels;
    icon_input *icons = zeroed(count, sizeof *icons);
    for (uint32_t i = 0; i < count; i++) {
        icons[i].x = random_between(&seed, -40, SCREEN_WIDTH + 40);
        icons[i].y = random_between(&seed, -40, SCREEN_HEIGHT + 40);
        icons[i].z = random_between(&seed, -99, -1);
        icons[i].importance = (float)(1 + next_random(&seed) % levels);
    }
    return icons;
}

uint32_t place_icons(icon_case given, wn_icon *placed) {
    mat4 view = GLM_MAT4_IDENTITY_INIT, projection;
    glm_ortho(0, SCREEN_WIDTH, 0, SCREEN_HEIGHT, 0, 100, projection);
    const wn_camera flat = {sizeof flat,  view[0],       projection[0],
                            SCREEN_WIDTH, SCREEN_HEIGHT, .flags = 0};

    wn_icons_desc desc = given.desc;
    const guarded icons = guarded_create(given.icons, 4, desc.count, desc.count % 3);
    const guarded sizes = guarded_create(given.sizes, 1, desc.count, desc.count % 2);
    const guarded gpu_placed = guarded_create(NULL, sizeof(wn_icon) / 4, desc.capacity, 0);
    const guarded gpu_command = guarded_create(NULL, 4, 1, 0);
    desc.struct_size = sizeof desc;
    desc.icons = icons.buffer;
    desc.sizes = given.sizes ? sizes.buffer : (wn_buffer){0};
    desc.placed = gpu_placed.buffer;
    desc.command = gpu_command.buffer;
    assert_ok(wn_icons_place(fixture_context(), given.camera ? given.camera : &flat, &desc));

    uint32_t command[4];
    guarded_finish(icons, NULL);
    guarded_finish(sizes, NULL);
    guarded_finish(gpu_placed, placed);
    guarded_finish(gpu_command, command);
    assert_words_equal(command, (uint32_t[]){4, command[1], 0, 0}, 4);
    assert_in_range(command[1], 0, desc.capacity);
    for (uint32_t i = 1; i < command[1]; i++) {
        assert_true(placed[i - 1].depth >= placed[i].depth);
    }
    return command[1];
}

typedef struct square {
    double x, y, full, half, alpha; /* `full` and `half` are halves of a side */
    float importance;
    uint32_t index;
} square;

static int by_importance(const void *left, const void *right) {
    const square *a = left, *b = right;
    if (a->importance != b->importance) {
        return a->importance > b->importance ? -1 : 1;
    }
    return a->index < b->index ? -1 : 1;
}

static double apart(const square *a, const square *b) {
    return fmax(fabs(a->x - b->x), fabs(a->y - b->y));
}

static double presence(const square *icon) {
    const double outside =
        fmax(fmax(-icon->x, icon->x - SCREEN_WIDTH), fmax(-icon->y, icon->y - SCREEN_HEIGHT));
    return fmin(fmax(1 - outside / icon->half, 0), 1);
}

static void settle(square *icon, const square *shown, uint32_t shown_count, double min_scale) {
    double shrink = 0, fade = 0, bleed = 0;
    for (const square *other = shown; other < shown + shown_count; other++) {
        const double fit = fmax((apart(icon, other) - other->half) / icon->full, 0);
        if (fit < 1) {
            const double weight = other->alpha * presence(other);
            shrink = fmax(shrink, weight * (1 - fmax(fit, min_scale)));
            fade += weight * fmax(min_scale - fit, 0);
            bleed = fmax(bleed, weight * (1 - presence(other)) * (1 - fit));
        }
    }
    const double open = 1 - shrink - fade;
    icon->half = icon->full * fmax(open, min_scale);
    icon->alpha = fmin(open / min_scale, 1) * (1 - bleed);
}

/* Leaves the shown icons at the front, most important first, and returns how many. */
static uint32_t reference(icon_case given, square *squares) {
    const wn_icons_desc *desc = &given.desc;
    for (uint32_t i = 0; i < desc->count; i++) {
        const icon_input icon = given.icons[i];
        const double half =
            (desc->pixels > 0 ? desc->pixels : 32) / 2.0 * (given.sizes ? given.sizes[i] : 1);
        squares[i] = (square){icon.x, icon.y, half, half, 1, icon.importance, i};
    }
    qsort(squares, desc->count, sizeof *squares, by_importance);
    uint32_t count = 0;
    for (uint32_t i = 0; i < desc->count && count < desc->capacity; i++) {
        square icon = squares[i];
        settle(&icon, squares, i < given.apart ? 0 : count,
               desc->min_scale > 0 ? desc->min_scale : 0.5);
        if (icon.alpha >= 1.0 / 256 && presence(&icon) > 0) {
            squares[count++] = icon;
        }
    }
    return count;
}

static void check_promises(square *placed, uint32_t count, uint32_t known_apart) {
    qsort(placed, count, sizeof *placed, by_importance);
    for (const square *icon = placed; icon < placed + count; icon++) {
        bool touched = false;
        for (const square *other = placed; other < icon && icon >= placed + known_apart; other++) {
            touched |= apart(icon, other) < icon->full + other->half + 1e-3;
            if (icon->alpha == 1 && other->alpha == 1) {
                assert_true(apart(icon, other) > icon->half + other->half - 1e-3);
            }
        }
        assert_true(touched || (icon->alpha == 1 && fabs(icon->half / icon->full - 1) < 1e-6));
    }
}

uint32_t check_icons(icon_case given) {
    const uint32_t total = given.desc.count;
    wn_icon *placed = zeroed(given.desc.capacity, sizeof *placed);
    square *squares = zeroed(total, sizeof *squares), *by_index = zeroed(total, sizeof *by_index);
    const uint32_t count = place_icons(given, placed), expected = reference(given, squares);
    for (uint32_t i = 0; i < expected; i++) {
        by_index[squares[i].index] = squares[i];
    }

    /* Rounding may decide whether an icon is listed that is all but faded, or off the screen. */
    const double faint = 0.02, sliver = 1e-4;
    const float pixels = given.desc.pixels > 0 ? given.desc.pixels : 32;
    for (uint32_t i = 0; i < count; i++) {
        const wn_icon icon = placed[i];
        assert_in_range(icon.index, 0, total - 1);
        const icon_input input = given.icons[icon.index];
        square *wanted = &by_index[icon.index];
        assert_true(fabsf(icon.x - input.x) < 1e-3f && fabsf(icon.y - input.y) < 1e-3f);
        assert_true(fabsf(icon.depth + input.z) < 1e-3f);
        const double full = pixels / 2 * (given.sizes ? given.sizes[icon.index] : 1);
        squares[i] = (square){icon.x,     icon.y,           full,      icon.pixels / 2,
                              icon.alpha, input.importance, icon.index};
        assert_true(icon.alpha > 0);
        if (wanted->alpha > 0 || presence(&squares[i]) > sliver) {
            assert_true(fabs(icon.alpha - wanted->alpha) < faint);
            assert_true(icon.alpha < faint || fabs(icon.pixels / 2 / wanted->half - 1) < faint);
        }
        wanted->alpha = 0;
    }
    for (uint32_t i = 0; i < total; i++) {
        assert_true(by_index[i].alpha < faint || presence(&by_index[i]) < sliver);
    }
    check_promises(squares, count, given.apart);
    free(by_index);
    free(squares);
    free(placed);
    return count;
}

void check_large_icons_over_small(uint32_t large, uint32_t small) {
    const uint32_t count = small + large, side = (uint32_t)sqrt(small) + 1;
    const float gap = 200 / (float)side;
    icon_input *icons = zeroed(count, sizeof *icons);
    float *sizes = zeroed(count, sizeof *sizes);
    for (uint32_t i = 0; i < small; i++) {
        const uint32_t column = i % side, row = i / side;
        icons[i] = (icon_input){gap * (float)column, gap * (float)row, -1, 1};
        sizes[i] = gap / 2;
    }
    /* The one that the large must shrink to clear comes last, by rank and on the screen. */
    icons[small - 1] = (icon_input){300, 255, -1, 1};
    for (uint32_t i = small; i < count; i++) {
        icons[i] = (icon_input){400 + 0.37f * (float)(i - small), 200, -1, 1};
        sizes[i] = 1000;
    }
    const wn_icons_desc desc = {.count = count, .capacity = count, .pixels = 1, .min_scale = 1e-3f};
    assert_true(check_icons((icon_case){icons, sizes, .desc = desc, .apart = small}) > small);
    free(sizes);
    free(icons);
}

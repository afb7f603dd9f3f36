/* A counting sort by size, and then one into a grid over each size's bounds, whose rows run to and
 * fro. A cell that gets too many, as when an outlier stretches the bounds, has a grid of its own.
 */
#include "scene/birth_order.h"

#include "base/numbers.h"

#include <math.h>
#include <string.h>

enum {
    SLICES = 4, /* cells to a cluster's length, along a row */
    MOST_CELLS = 2 * SLICES * (WN_MOST_BIRTHS_ORDERED / WN_CLUSTER_SLOTS),
    DEEPEST = 6,
    SIZE_CLASSES = 31,
    CLASS_STEPS = 16 /* two octaves, as log_size counts */
};

typedef struct grid {
    /* Of halved positions, whose differences are finite. */
    float low[3], cells_per_length[3];
    uint32_t sides[3];
} grid;

static float half_position(const wn_birth *birth, size_t axis) {
    return birth->rows[axis][3] * 0.5f;
}

/* The cells of a cluster come as near to a cube as whole numbers allow. */
static grid fit_grid(const wn_birth *births, const wn_birth_entry *entries, size_t count) {
    grid fitted = {.sides = {1, 1, 1}};
    float size[3];
    for (size_t axis = 0; axis < 3; axis++) {
        float low = half_position(&births[entries[0].birth], axis), high = low;
        for (size_t i = 1; i < count; i++) {
            low = WN_MIN(low, half_position(&births[entries[i].birth], axis));
            high = WN_MAX(high, half_position(&births[entries[i].birth], axis));
        }
        fitted.low[axis] = low;
        size[axis] = WN_MAX(high - low, 1e-30f);
    }
    uint32_t *sides = fitted.sides;
    while ((size_t)sides[0] * sides[1] * sides[2] * WN_CLUSTER_SLOTS < count) {
        size_t longest = 0;
        for (size_t axis = 1; axis < 3; axis++) {
            longest = size[axis] / (float)sides[axis] > size[longest] / (float)sides[longest]
                          ? axis
                          : longest;
        }
        sides[longest]++; /* which at most doubles them */
    }
    sides[sides[2] > 1 ? 2 : sides[1] > 1] *= SLICES;
    for (size_t axis = 0; axis < 3; axis++) {
        fitted.cells_per_length[axis] = (float)sides[axis] / size[axis];
    }
    return fitted;
}

static uint32_t cell_of(const grid *cells, const wn_birth *birth) {
    uint32_t cell = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        const float along =
            (half_position(birth, axis) - cells->low[axis]) * cells->cells_per_length[axis];
        const uint32_t last = cells->sides[axis] - 1, place = WN_MIN((uint32_t)along, last);
        cell = cell * cells->sides[axis] + (cell % 2 ? last - place : place);
    }
    return cell;
}

/* Orders the entries by their `cell`. `starts` receives where each begins, and then the count. */
static void sort_by_cell(wn_birth_entry *entries, size_t count, size_t cell_count,
                         uint16_t *starts) {
    memset(starts, 0, (cell_count + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++) {
        starts[entries[i].cell]++;
    }
    for (size_t cell = 1; cell <= cell_count; cell++) {
        starts[cell] = (uint16_t)(starts[cell] + starts[cell - 1]);
    }
    for (size_t i = count; i-- > 0;) {
        entries[--starts[entries[i].cell]].sorted = entries[i].birth;
    }
    for (size_t i = 0; i < count; i++) {
        entries[i].birth = entries[i].sorted;
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST */
static void order_by_place(const wn_birth *births, wn_birth_entry *entries, size_t count,
                           uint32_t depth) {
    if (count <= WN_CLUSTER_SLOTS || depth == DEEPEST) {
        return;
    }
    const grid cells = fit_grid(births, entries, count);
    const size_t cell_count = (size_t)cells.sides[0] * cells.sides[1] * cells.sides[2];
    uint16_t starts[MOST_CELLS + 1];
    for (size_t i = 0; i < count; i++) {
        entries[i].cell = (uint16_t)cell_of(&cells, &births[entries[i].birth]);
    }
    sort_by_cell(entries, count, cell_count, starts);
    for (size_t cell = 0; cell < cell_count; cell++) {
        const size_t in_cell = (size_t)starts[cell + 1] - starts[cell];
        if (in_cell < count) {
            order_by_place(births, entries + starts[cell], in_cell, depth + 1);
        }
    }
}

/* Roughly, and in eighths of an octave: the birth's reach, or a great multiple of its radius if it
 * is drawn at any size. A float's bits rise with its logarithm. */
static uint16_t log_size(const wn_birth *birth, const wn_model_record *models) {
    const uint32_t model = birth->edit.bits & WN_LINK_MODEL;
    if (model == WN_LINK_MODEL) {
        return 0;
    }
    float scale = 0;
    for (size_t row = 0; row < 3; row++) {
        const float *r = birth->rows[row];
        scale = WN_MAX(scale, fabsf(r[0]) + fabsf(r[1]) + fabsf(r[2]));
    }
    const float size = scale * models[model].sphere[3] / WN_MAX(models[model].cutoff, 1e-3f);
    uint32_t bits;
    memcpy(&bits, &size, sizeof bits);
    return (uint16_t)(bits >> 20 & 0x7FF);
}

void wn_order_births(const wn_birth *births, const wn_model_record *models, wn_birth_entry *entries,
                     size_t count) {
    if (count <= WN_CLUSTER_SLOTS) {
        return;
    }
    size_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        entries[i].cell = log_size(&births[entries[i].birth], models);
        sum += entries[i].cell;
    }
    /* The class of the mean is twice as wide, so that most births share it. */
    const int mean = (int)(sum / count);
    for (size_t i = 0; i < count; i++) {
        const int size_class = (entries[i].cell - mean) / CLASS_STEPS + SIZE_CLASSES / 2;
        entries[i].cell = (uint16_t)WN_MIN(WN_MAX(size_class, 0), SIZE_CLASSES - 1);
    }
    uint16_t starts[SIZE_CLASSES + 1];
    sort_by_cell(entries, count, SIZE_CLASSES, starts);
    for (size_t i = 0; i < SIZE_CLASSES; i++) {
        order_by_place(births, entries + starts[i], (size_t)starts[i + 1] - starts[i], 0);
    }
}

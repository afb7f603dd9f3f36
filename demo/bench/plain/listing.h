/* Draw lists read back from the GPU, to check that rivals did the same work. */
#ifndef BENCH_LISTING_H
#define BENCH_LISTING_H

#include <winnow/draw.h>

#include "plain/plain.h"

enum { LISTING_ABSENT = 0xFF };

typedef struct listing {
    uint8_t *levels; /* of each object, or LISTING_ABSENT */
    uint32_t count;
    uint32_t faults; /* instances of no object, of one listed already, or under another's model */
} listing;

/* It lasts as long as the case. */
bool listing_create(bench *b, const plain *world, listing *out);
/* `numbers` gives the plain's number for each object index in the list; NULL if they are equal. */
bool listing_read(bench *b, const plain *world, const wn_draw_list *list, const uint32_t *numbers,
                  listing *out);

/* The faults of both, and the objects on which they differ by more than rounding can explain. */
uint32_t listing_differences(const plain *world, const viewpoint *view, const listing *first,
                             const listing *second);

/* On screen, in pixels. */
float listing_size_of(const plain *world, const viewpoint *view, uint32_t object);

#endif

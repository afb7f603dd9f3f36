/* Chooses among resolution, shadow reach and detail. Time is taken from the lever that has the most
 * of it, and given back to the one that has the least. */
#ifndef WN_GOVERNOR_LEVERS_H
#define WN_GOVERNOR_LEVERS_H

#include "governor/detail.h"
#include "governor/frame_costs.h"

typedef struct wn_lever_state {
    double target, least; /* positions of the two scales, which glide from notch to notch */
    uint64_t cut_at, raised_at;
    uint32_t relapses;     /* cuts in a row that each came soon after a raise */
    uint32_t cheap_frames; /* in a row, in which it saved too little to stay pulled */
} wn_lever_state;

typedef struct wn_levers {
    wn_detail detail;
    wn_positions positions;
    wn_lever_state states[WN_LEVERS];
    double slice;         /* the position of what the slice has taken on by itself */
    bool needs_small;     /* only levers with a small share can meet the budget */
    uint64_t tried_until; /* the frame until which resolution counts as tried */
} wn_levers;

wn_levers wn_levers_from(const wn_governor_desc *desc);

/* Moves for one frame, toward a change of `*wanted` in the logarithm of the frame's time. Returns
 * the change that it made, and leaves in `*wanted` what it still means to make. */
double wn_levers_move(wn_levers *levers, const wn_frame_costs *costs, uint64_t frame,
                      double budget_ms, double *wanted);

/* Of max_slice_ms. */
float wn_levers_slice_share(const wn_levers *levers);

#endif

/* Splits a time that is measured only as a whole into terms, each a known amount times an unknown
 * rate. It is a Kalman filter over the rates, so it learns whenever the amounts change. The
 * first rate follows the scene, and the others stand until a measurement is far from the fit. */
#ifndef WN_GOVERNOR_COST_FIT_H
#define WN_GOVERNOR_COST_FIT_H

#include <stdbool.h>

enum { WN_COST_TERMS = 4 };

/* All zero before the first measurement. */
typedef struct wn_cost_fit {
    double rates[WN_COST_TERMS];
    double covariance[WN_COST_TERMS][WN_COST_TERMS];
    double trend;  /* the first term's change in a frame, as a share of the frame's time */
    int surprises; /* measurements in a row that lay far above the fit, or far below if negative */
    bool started;
} wn_cost_fit;

typedef struct wn_cost_sample {
    double ms;
    double frame_ms; /* the whole frame's time, which errors are in proportion to */
    double noise;    /* their standard deviation, as a share of that */
    bool moved;      /* a lever lately did, so a change is no trend in the load */
    double amounts[WN_COST_TERMS];
    /* The share of the time that each term would have in a usual scene. The fit starts from these,
     * and they also say where to look first for the cause of a change. */
    double guesses[WN_COST_TERMS];
} wn_cost_sample;

void wn_cost_fit_add(wn_cost_fit *fit, const wn_cost_sample *sample);

#endif

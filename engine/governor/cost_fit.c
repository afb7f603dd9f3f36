#include "governor/cost_fit.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_HITCH = 2 }; /* frames */

static const double least_drift = 0.01; /* of the first term, from one frame to the next */
static const double least_noise = 0.03; /* since no frame follows the terms exactly */
static const double surprise = 3.0;     /* standard deviations */

/* Allows for an unexplained change of about `ms`, in the terms that are likely to have it. */
static void widen(wn_cost_fit *fit, const wn_cost_sample *sample, double ms) {
    for (int i = 0; i < WN_COST_TERMS; i++) {
        const double amount = sample->amounts[i] > 0.0 ? sample->amounts[i] : 1.0;
        const double share = fmin(fit->rates[i] * amount / sample->frame_ms, 1.0);
        const double weight = sample->guesses[i] > 0.0 ? (sample->guesses[i] + share) / 2.0 : 0.0;
        fit->covariance[i][i] += weight * (ms / amount) * (ms / amount);
    }
}

/* Only the first rate changes by itself, so noise cannot move time from one term to another. A load
 * that was growing is taken to go on growing, or it would hide what a lever saves. */
static void drift(wn_cost_fit *fit, const wn_cost_sample *sample) {
    const double whole = sample->frame_ms / sample->amounts[0];
    const double trend = fabs(fit->trend) - 0.1 * sample->noise;
    const double change = fmax(least_drift * (fit->rates[0] + 0.2 * whole), 4.0 * trend * whole);
    fit->covariance[0][0] += change * change;
}

static void follow_trend(wn_cost_fit *fit, const wn_cost_sample *sample, double rate_before) {
    const double change = (fit->rates[0] - rate_before) * sample->amounts[0] / sample->frame_ms;
    fit->trend +=
        sample->moved ? -0.03 * fit->trend : 0.2 * (fmin(fmax(change, -0.2), 0.2) - fit->trend);
}

static void start(wn_cost_fit *fit, const wn_cost_sample *sample) {
    for (int i = 0; i < WN_COST_TERMS; i++) {
        const double amount = sample->amounts[i];
        fit->rates[i] = amount > 0.0 ? sample->guesses[i] * sample->ms / amount : 0.0;
    }
    widen(fit, sample, sample->frame_ms);
    fit->started = true;
}

/* The variance of the measurement, and in `with` its covariance with each rate. */
static double variance_of(const wn_cost_fit *fit, const wn_cost_sample *sample,
                          double with[WN_COST_TERMS]) {
    const double noise = fmax(sample->noise, least_noise) * sample->frame_ms;
    double variance = noise * noise;
    for (int i = 0; i < WN_COST_TERMS; i++) {
        with[i] = 0.0;
        for (int k = 0; k < WN_COST_TERMS; k++) {
            with[i] += fit->covariance[i][k] * sample->amounts[k];
        }
        variance += with[i] * sample->amounts[i];
    }
    return variance;
}

static void correct(wn_cost_fit *fit, const wn_cost_sample *sample, double error) {
    double with[WN_COST_TERMS];
    const double variance = variance_of(fit, sample, with);
    for (int i = 0; i < WN_COST_TERMS; i++) {
        fit->rates[i] += with[i] * error / variance;
        for (int k = 0; k < WN_COST_TERMS; k++) {
            fit->covariance[i][k] -= with[i] * with[k] / variance;
        }
    }
}

/* No rate is negative. Those that rose to make up for one come down with it. */
static void keep_positive(wn_cost_fit *fit) {
    for (int i = 0; i < WN_COST_TERMS; i++) {
        const double lack = -fit->rates[i];
        for (int k = 0; lack > 0.0 && fit->covariance[i][i] > 0.0 && k < WN_COST_TERMS; k++) {
            fit->rates[k] += lack * fit->covariance[k][i] / fit->covariance[i][i];
        }
    }
    for (int i = 0; i < WN_COST_TERMS; i++) {
        fit->rates[i] = fmax(fit->rates[i], 0.0);
    }
}

void wn_cost_fit_add(wn_cost_fit *fit, const wn_cost_sample *sample) {
    if (!fit->started) {
        start(fit, sample);
    }
    double error = sample->ms, with[WN_COST_TERMS];
    for (int i = 0; i < WN_COST_TERMS; i++) {
        error -= fit->rates[i] * sample->amounts[i];
    }
    /* A surprise is a hitch, unless it lasts: then the scene has changed. */
    if (error * error > surprise * surprise * variance_of(fit, sample, with)) {
        const int side = error > 0.0 ? 1 : -1;
        fit->surprises = fit->surprises * side > 0 ? fit->surprises + side : side;
        if (abs(fit->surprises) <= LONGEST_HITCH) {
            return;
        }
        widen(fit, sample, error);
    }
    fit->surprises = 0;
    drift(fit, sample);
    const double before = fit->rates[0];
    correct(fit, sample, error);
    keep_positive(fit);
    follow_trend(fit, sample, before);
}

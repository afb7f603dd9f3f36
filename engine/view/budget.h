/* Budgets; shaders/view/budget.glsl tells how the cut is found. */
#ifndef WN_VIEW_BUDGET_H
#define WN_VIEW_BUDGET_H

#include "view/job.h"

/* A pick for each round, a sift after the first, and a narrowing for each of the others and at the
 * end. */
enum { WN_BUDGET_STEPS = 2 * WN_BUDGET_ROUNDS + 1 };

wn_result wn_budget_compile(wn_context *context, wn_variant variant);
/* After a count that only made a histogram. The steps, in turn, admit the objects that fit. */
wn_result wn_budget_step(const wn_job *job, uint32_t step);

#endif

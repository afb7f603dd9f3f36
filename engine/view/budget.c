#include "view/budget.h"

#include "view/view.h"

#include "embedded/view/budget_narrow.comp.h"
#include "embedded/view/budget_pick.comp.h"
#include "embedded/view/budget_sift.comp.h"

static const wn_legacy_kernel pick_kernel = {"view/budget_pick", view_budget_pick_comp, ""};
static const wn_legacy_kernel sift_kernel = {"view/budget_sift", view_budget_sift_comp, WN_VIEW_SWITCHES};
static const wn_legacy_kernel narrow_kernel = {"view/budget_narrow", view_budget_narrow_comp,
                                        WN_VIEW_SWITCHES};

enum { TO_ADMIT = WN_WITH_HISTORY | WN_WITH_FADE | WN_WITH_GATHER };

static wn_result pick_digit(wn_view *view) {
    wn_legacy_launch launch = wn_view_launch(view, &pick_kernel, 0);
    launch.groups = 1;
    WN_TRY(wn_legacy_run(view->context, &launch));
    view->plan.params.round++;
    return WN_OK;
}

static wn_result sift(wn_view *view) {
    wn_legacy_launch launch = wn_view_launch(view, &sift_kernel, TO_ADMIT);
    launch.indirect = wn_per_cluster(view, WN_PASS_MAIN);
    return wn_legacy_run(view->context, &launch);
}

static wn_result narrow(wn_view *view, bool last) {
    wn_legacy_launch launch = wn_view_launch(
        view, &narrow_kernel, last ? TO_ADMIT : WN_WITH_FADE | WN_WITH_GATHER | WN_WITH_TRIANGLES);
    launch.variant |= last ? WN_WITH_LAST : 0;
    /* Candidates are about a twentieth of the objects, unless many tie. */
    launch.groups = wn_striding_groups(view->context, view->plan.params.opened / 32 + 1);
    return wn_legacy_run(view->context, &launch);
}

wn_result wn_budget_apply(wn_view *view) {
    WN_TRY(pick_digit(view));
    WN_TRY(sift(view));
    while (view->plan.params.round < WN_BUDGET_ROUNDS) {
        WN_TRY(narrow(view, false));
        WN_TRY(pick_digit(view));
    }
    return narrow(view, true);
}

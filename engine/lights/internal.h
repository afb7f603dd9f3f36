/* What the renderer needs of lights beyond the public header. Layouts: shaders/lights/records.h. */
#ifndef WN_LIGHTS_INTERNAL_H
#define WN_LIGHTS_INTERNAL_H

#include "base/frustum.h"
#include "gpu/context.h"
#include "shaders/lights/records.h"

#include <winnow/lights.h>

WN_INTERNAL wn_context *wn_lights_context(const wn_lights *set);
/* Above 0, and no other set of the context has had it. */
WN_INTERNAL uint64_t wn_lights_serial(const wn_lights *set);
/* One more than the highest index that was ever in use: no more lights can be in view. */
WN_INTERNAL uint32_t wn_lights_extent(const wn_lights *set);
/* A wn_light_record for each of those indices, as of the latest prepare that took the set. */
WN_INTERNAL wn_range wn_lights_records(const wn_lights *set);

WN_INTERNAL wn_result wn_light_bins_compile(wn_context *context);
/* As wn_light_bins_create, for another owner than the context. */
WN_INTERNAL wn_result wn_light_bins_make(wn_context *context, wn_owned **owner,
                                         const wn_light_bins_desc *desc, wn_light_bins **bins);
/* As wn_light_bins_prepare, with positions from `frustum->eye`. Call it within a WN_CALL. */
WN_INTERNAL wn_result wn_light_bins_fill(wn_light_bins *bins, wn_lights *set,
                                         const wn_frustum *frustum, bool one_cell);

/* These stand from one prepare to the next. The first is a wn_visible_header and then an array of
 * wn_visible_light; the second has the tiles, the cells and their lists. */
WN_INTERNAL wn_range wn_light_bins_visible(const wn_light_bins *bins);
WN_INTERNAL wn_range wn_light_bins_lists(const wn_light_bins *bins);

#endif

/* The normals and tangents that a file leaves out. */
#ifndef WN_ASSETS_NORMALS_H
#define WN_ASSETS_NORMALS_H

#include "assets/parts.h"

/* Gives normals unit length. One that has no direction becomes the mean of the triangles at its
 * vertex or, with `classes`, at all vertices of its class. Each class is below `vertex_count`. */
wn_result wn_part_mend_normals(wn_zone *scratch, wn_draft_part *part, const uint32_t *classes);

/* For a part without normals: each triangle gets its own. One of a coarser level that stands for
 * many on a smooth surface gets their means, or a scan would turn into a few large facets. */
wn_result wn_part_make_faceted(wn_zone *kept, wn_zone *scratch, wn_draft_part *part);

/* For this normal map, weighted by angle and split where the picture is mirrored, as in MikkTSpace.
 */
wn_result wn_part_make_tangents(wn_zone *kept, wn_zone *scratch, wn_draft_part *part,
                                const wn_asset_map *map);

#endif

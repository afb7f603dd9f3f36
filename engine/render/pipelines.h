/* A pipeline state is a mesh's batch: what must be the same throughout one multi-draw. */
#ifndef WN_RENDER_PIPELINES_H
#define WN_RENDER_PIPELINES_H

#include <winnow/draw.h>

/* They are drawn in rising order, so those that discard come after those that hide things at full
 * speed. */
enum {
    WN_PIPELINE_TRIANGLES = 1u << 0, /* else packed quads */
    WN_PIPELINE_TEXTURED = 1u << 1,
    WN_PIPELINE_DOUBLE_SIDED = 1u << 2,
    WN_PIPELINE_NO_SHADOW = 1u << 3,
    WN_PIPELINE_ALPHA_TEST = 1u << 4,
    WN_PIPELINE_BLENDED = 1u << 5, /* with no other bit but the first */
    WN_PIPELINE_COUNT = WN_PIPELINE_BLENDED + 2
};

/* A bit for each pipeline state. */
typedef uint64_t wn_pipeline_set;

/* What materials have ever asked for, which decides the programs that a frame needs. A material
 * serves quads and triangles alike, so these states all lack WN_PIPELINE_TRIANGLES. */
typedef struct wn_material_usage {
    wn_pipeline_set used;
    wn_pipeline_set textured;       /* with a plain texture of the renderer's one size */
    wn_pipeline_set mapped;         /* with any other map */
    wn_pipeline_set surface_mapped; /* with one that is not the colour's */
    wn_pipeline_set glossy;         /* with a material that is not plain matt */
    uint32_t arrays;                /* that programs with maps read: 0, or a step of blocks.h */
    bool blends_both_sides;
} wn_material_usage;

static inline wn_pipeline_set wn_only_pipeline(uint32_t pipeline) {
    return (wn_pipeline_set)1 << pipeline;
}

static inline bool wn_has_pipeline(wn_pipeline_set set, uint32_t pipeline) {
    return (set >> pipeline & 1) != 0;
}

static inline wn_pipeline_set wn_pipelines_of_pass(wn_pipeline_set set, wn_pass pass) {
    const wn_pipeline_set opaque = wn_only_pipeline(WN_PIPELINE_BLENDED) - 1;
    return set & (pass == WN_PASS_BLENDED ? ~opaque : opaque);
}

#endif

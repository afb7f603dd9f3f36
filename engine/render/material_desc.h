/* A host's description of a material: checked, and turned into the records that shaders read. */
#ifndef WN_RENDER_MATERIAL_DESC_H
#define WN_RENDER_MATERIAL_DESC_H

#include "render/pipelines.h"
#include "render/textures.h"
#include "shaders/render/hook_records.h"

/* A hook's textures count as maps after the material's own. */
enum { WN_ALL_MAPS = WN_MAPS + WN_HOOK_TEXTURES };

/* Checked, with `texture` folded into its colour map and defaults filled in. */
typedef struct wn_material_settings {
    wn_map maps[WN_ALL_MAPS];
    float color[4], emissive[3];
    float metallic, roughness, alpha_cutoff, normal_scale, occlusion_strength;
    uint64_t flags;
    wn_hook hook;
    float parameters[WN_HOOK_PARAMETERS][4];
} wn_material_settings;

wn_result wn_material_settings_from(const wn_textures *textures, const wn_material_desc *desc,
                                    wn_material_settings *settings);

wn_material_desc wn_material_desc_of(const wn_material_settings *settings);

/* NULL for a map that has none. */
wn_texture_item *wn_map_texture(const wn_textures *textures, const wn_material_settings *settings,
                                size_t map);
wn_texture_use wn_map_use(const wn_material_settings *settings, size_t map);
bool wn_material_has_textures(const wn_material_settings *settings);
/* For quads. */
uint32_t wn_material_pipeline(const wn_material_settings *settings);

/* These take a material whose textures are acquired. */

/* Whether it needs map records: for more than a plain colour texture of the renderer's one size. */
bool wn_material_is_mapped(const wn_textures *textures, const wn_material_settings *settings);
wn_material_record wn_material_record_of(const wn_textures *textures,
                                         const wn_material_settings *settings);
wn_map_record wn_map_record_of(const wn_textures *textures, const wn_material_settings *settings,
                               size_t map);
wn_hook_record wn_hook_record_of(const wn_textures *textures, const wn_material_settings *settings);
void wn_material_note_usage(const wn_textures *textures, const wn_material_settings *settings,
                            wn_state_usage *usage);
/* Those that a program must bind for its maps: 0, or a step of blocks.h. */
uint32_t wn_material_arrays(const wn_textures *textures, const wn_material_settings *settings);

#endif

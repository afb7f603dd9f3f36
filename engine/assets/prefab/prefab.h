/* An asset in a renderer. */
#ifndef WN_ASSETS_PREFAB_H
#define WN_ASSETS_PREFAB_H

#include "assets/whole_asset.h"
#include "render/internal.h"

typedef struct wn_prefab_baked_clip {
    uint32_t index; /* the asset's */
    wn_clip handle;
} wn_prefab_baked_clip;

typedef struct wn_prefab_skin {
    wn_skeleton skeleton;
    wn_prefab_baked_clip *clips; /* by rising index */
    size_t clip_count, joint_count;
} wn_prefab_skin;

typedef struct wn_skinned_instance {
    uint32_t instance, skin;
} wn_skinned_instance;

/* All zero for an asset whose meshes have no skin. */
typedef struct wn_prefab_animation {
    wn_animator *animator;
    wn_prefab_skin *skins;
    wn_prefab *lender;  /* whose skins they are, if not its own */
    uint32_t borrowers; /* of its own */
    uint32_t *mesh_skins;
    const char **clip_names;
    wn_skinned_instance *skinned;
    wn_joint_instance *joint_instances;
    uint32_t skin_count, clip_count, skinned_count, joint_instance_count;
} wn_prefab_animation;

/* Handles are all zero until they are made. */
struct wn_prefab {
    wn_owned link; /* the renderer owns it */
    wn_renderer *renderer;
    wn_shared_heap heap;
    wn_zone memory;
    wn_texture *textures; /* two for each image: as colour, and as data */
    struct {
        wn_material handle;
        bool hosts;
    } * materials;
    wn_geometry *geometries;
    wn_model *models, *instance_models;
    float (*transforms)[4][3]; /* by columns */
    size_t texture_count, material_count, geometry_count, model_count, instance_count;
    wn_prefab_animation animation;
};

/* skeletons.c. The second follows the first, whatever its result, once the models are gone. */
wn_result wn_prefab_create_skeletons(wn_prefab *prefab, const wn_asset *asset,
                                     wn_prefab *lender /* may be NULL */);
void wn_prefab_destroy_skeletons(const wn_prefab *prefab);
/* `clip` may be WN_ASSET_ALL_CLIPS. NULL if it does not move the skin. */
const wn_prefab_baked_clip *wn_prefab_find_baked(const wn_prefab_skin *skin, uint32_t clip);

#endif

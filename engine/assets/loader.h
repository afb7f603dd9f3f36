/* An asset while it is being made. A reader fills the drafts; the steps of load.c finish them. */
#ifndef WN_ASSETS_LOADER_H
#define WN_ASSETS_LOADER_H

#include "assets/index_map.h"
#include "assets/parts.h"
#include "assets/tasks.h"
#include "assets/whole_asset.h"
#include "base/srgb.h"

enum {
    WN_MAX_FILE_SIZE = INT32_MAX,
    WN_MAX_TRIANGLES = 20000000,
    WN_MAX_INSTANCES = 10000000,
    WN_MAX_NODES = 4000000,
    WN_MAX_DEPTH = 1000,
    WN_MAX_PARTS = 16384,
    WN_MAX_IMAGE_SIDE = 16384,
    WN_MAX_PIXELS = 1 << 30
};

typedef struct wn_bytes {
    const uint8_t *at;
    size_t size;
} wn_bytes;

typedef struct wn_draft_image {
    wn_asset_image image; /* without pixels if it could not be read */
    wn_bytes encoded;     /* or else it lies in a file: */
    const char *file;     /* as the scene calls it */
    bool examined, has_alpha, is_grey;
} wn_draft_image;

typedef enum wn_material_model {
    WN_METALLIC_ROUGHNESS,
    WN_SPECULAR_GLOSSINESS, /* `color` and its map are the diffuse ones */
    WN_CLASSIC              /* of OBJ and its like, which have no flags */
} wn_material_model;

typedef struct wn_draft_material {
    wn_asset_material material;
    wn_material_model model;
    float coverage;   /* the share of its surfaces that is no hole, once it is finished */
    bool has_details; /* maps beside its colour; or it stands in for a host's, which may have any */
    wn_asset_map opacity_map, roughness_map, metallic_map; /* WN_CLASSIC */
    float specular[3], glossiness;                         /* WN_SPECULAR_GLOSSINESS */
    wn_asset_map specular_glossiness_map;
} wn_draft_material;

typedef struct wn_loader {
    wn_asset_desc desc;
    wn_asset *asset; /* its counts are those of the lists below, and its own lists are set last */
    wn_whole_asset *whole; /* the same */
    wn_zone *kept;         /* the asset's */
    wn_task *task;         /* its scratch lasts until the asset is made */

    /* In scratch. */
    wn_draft_mesh *meshes;
    wn_draft_material *materials;
    wn_draft_image *images;
    /* The translations of the nodes' and the instances' matrices, until the origin is chosen. */
    double (*node_places)[3], (*instance_places)[3];
    /* From the space of each skin's meshes to the file's. It has an inverse. */
    double (*skin_placements)[16];
    wn_index_map images_by_file;
    wn_index_map warning_lines, warning_kinds;
    uint32_t *warning_counts; /* of each kind */
    double triangles;         /* distinct ones so far */

    /* Kept. */
    wn_asset_node *nodes;
    wn_asset_camera *cameras;
    wn_asset_light *lights;
    wn_asset_skin *skins;
    wn_asset_clip *clips;
    const char **warnings;
    uint32_t *instance_meshes, *instance_nodes;
    float (*instance_transforms)[16];
} wn_loader;

/* Only on the loader's own thread, as are the calls below. A line that it has had is not repeated,
 * and each format gives only so many. */
wn_result wn_warn(wn_loader *loader, const char *format, ...) WN_PRINTF(2, 3);
/* Puts '?' in the place of what a terminal would obey. */
void wn_make_printable(char *text);

wn_result wn_keep_name(wn_loader *loader, const char *name, const char **kept);
/* Counts distinct triangles against their limit. */
wn_result wn_count_triangles(wn_loader *loader, double triangles);

/* With room for so many parts, all zero. */
wn_result wn_add_mesh(wn_loader *loader, const char *name, size_t parts, uint32_t *index);
wn_result wn_add_skin(wn_loader *loader, const wn_asset_skin *skin, const double placement[16]);
/* A matt white one. */
wn_result wn_add_material(wn_loader *loader, const char *name, uint32_t *index);
wn_result wn_add_image(wn_loader *loader, const char *name, wn_bytes encoded, uint32_t *index);
/* The same file gives the same image. */
wn_result wn_add_image_file(wn_loader *loader, const char *file, uint32_t *index);

static inline wn_draft_part *wn_add_part(wn_draft_mesh *draft, uint32_t material) {
    wn_draft_part *part = &draft->parts[draft->mesh.part_count++];
    part->material = material;
    return part;
}

/* The readers. A file's bytes are UTF-8 if it is text. */
wn_result wn_read_gltf(wn_loader *loader, wn_bytes file);
wn_result wn_read_obj(wn_loader *loader, wn_bytes file);
wn_result wn_read_with_assimp(wn_loader *loader, wn_bytes file);
wn_result wn_read_geometry(wn_loader *loader, const wn_geometry_desc *parts, size_t count);

/* The steps after them, in order. */
wn_result wn_decode_images(wn_loader *loader);
wn_result wn_finish_materials(wn_loader *loader);
wn_result wn_check_meshes(wn_loader *loader);
wn_result wn_leave_out_nodes(wn_loader *loader);
wn_result wn_settle_instances(wn_loader *loader);
wn_result wn_merge_instances(wn_loader *loader);
wn_result wn_finish_meshes(wn_loader *loader);

/* Parts of those, for a step that moves vertices afterwards. */
wn_result wn_bound_mesh(wn_draft_mesh *draft);
/* Meshes that have another's shape take all but its name, its skin and its materials. */
void wn_copy_shapes(wn_loader *loader, bool with_parts);
wn_result wn_bound_instances(wn_loader *loader);

#endif

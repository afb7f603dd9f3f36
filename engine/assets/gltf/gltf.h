/* A glTF file while it is read. Buffers, accessors, materials and images are read when they are
 * first needed, and once. All that is here lies in the loader's scratch. */
#ifndef WN_ASSETS_GLTF_H
#define WN_ASSETS_GLTF_H

#include "assets/gltf/json.h"
#include "assets/loader.h"

enum {
    WN_GLTF_BYTE = 5120,
    WN_GLTF_UNSIGNED_BYTE,
    WN_GLTF_SHORT,
    WN_GLTF_UNSIGNED_SHORT,
    WN_GLTF_UNSIGNED_INT = 5125,
    WN_GLTF_FLOAT
};

/* Every item that it claims lies within its bytes. */
typedef struct wn_accessor {
    const uint8_t *bytes;
    size_t stride;
    uint32_t count, components, type;
    bool normalized;
} wn_accessor;

/* What a node names, by the file's indices. A million nodes as JSON values would take a gigabyte,
 * so each is parsed alone, and only this is kept. */
typedef struct wn_gltf_node {
    uint32_t mesh, skin, camera, light;
    cJSON *whole;            /* only if it has morph weights or instances */
    bool in_scene, is_joint; /* the second is known once a node has shown the skin */
} wn_gltf_node;

typedef struct wn_gltf_material {
    bool read;
    uint32_t index;      /* the loader's */
    uint32_t uv_sets[2]; /* the n of TEXCOORD_n that become a part's first and second coordinates */
    bool uses[2];
} wn_gltf_material;

/* A skin at rest. Its first joint places the mesh, so that skins which stand alike in different
 * places have the same matrices, and can share a mesh. */
typedef struct wn_skin_pose {
    uint32_t skin;               /* the loader's */
    double placement[16];        /* of the posed mesh in the world */
    float (*joint_matrices)[16]; /* from bind positions to the posed mesh */
    size_t joint_count;
    uint64_t key; /* the same for matrices that are all but the same */
} wn_skin_pose;

typedef struct wn_gltf {
    wn_loader *loader;
    wn_zone *scratch;
    wn_result status;
    cJSON *document; /* without its nodes */
    wn_json root, node_list, extensions, lights_extension;
    wn_bytes binary; /* a GLB's own buffer */
    wn_json_table accessors, animations, buffers, views, cameras, images, lights, materials, meshes,
        samplers, scenes, skins, textures;

    wn_gltf_node *nodes;
    uint32_t node_count;
    uint32_t (*families)[2]; /* parent and child */
    size_t family_count;

    wn_bytes *buffer_bytes, *view_bytes;
    wn_accessor *opened_accessors;
    const float **accessor_floats;     /* those that the asset keeps whole */
    wn_gltf_material *material_states; /* and one more, for primitives that have none */
    uint32_t *image_indices;           /* the loader's, plus 1 */
    wn_skin_pose *skin_poses;
    uint64_t view_size, expanded_size; /* bytes of views so far, and of what was made of them */
} wn_gltf;

/* document.c: the container and the JSON. It hands each node to wn_gltf_read_node. */
wn_result wn_gltf_parse(wn_gltf *gltf, wn_bytes file);

/* buffers.c */
wn_result wn_gltf_read_uri(wn_gltf *gltf, const wn_json *owner, const char *uri, wn_bytes *bytes);
wn_result wn_gltf_view(wn_gltf *gltf, const wn_json *owner, wn_bytes *bytes);
/* That which `owner` names under `key`; with a `count` of 0 if it names none. */
wn_result wn_gltf_accessor(wn_gltf *gltf, const wn_json *owner, const char *key,
                           uint32_t least_components, uint32_t most_components,
                           wn_accessor *accessor);
/* Its `count` as the JSON gives it, with no buffer read. */
uint32_t wn_gltf_accessor_count(const wn_gltf *gltf, const wn_json *owner, const char *key);
/* All its values, finite, in the asset's own memory. */
wn_result wn_gltf_keep_floats(wn_gltf *gltf, const wn_json *owner, const char *key,
                              uint32_t components, const float **values, uint32_t *count);
/* Fills `components` values. */
void wn_accessor_floats(const wn_accessor *accessor, size_t index, float *values);
uint32_t wn_accessor_integer(const wn_accessor *accessor, size_t index, size_t component);

/* draco.cpp. `ids` name the attributes that are wanted; `normalized` is left to the caller. */
wn_result wn_draco_decode(wn_zone *zone, wn_bytes bytes, const uint32_t *ids, size_t count,
                          wn_accessor *attributes, wn_accessor *indices);

/* materials.c. `index` may be WN_ASSET_NONE. */
wn_result wn_gltf_material_at(wn_gltf *gltf, uint32_t index, const wn_gltf_material **material);

/* How a node shows a mesh. */
typedef struct wn_gltf_pose {
    const wn_skin_pose *skin; /* may be NULL */
    wn_json weights;          /* of the morph targets; may be absent */
} wn_gltf_pose;

/* primitives.c. The first goes by the JSON alone, and is 0 for points and lines. */
double wn_gltf_count_triangles(const wn_gltf *gltf, const wn_json *primitive);
wn_result wn_gltf_read_primitive(wn_gltf *gltf, const wn_json *primitive,
                                 const wn_gltf_material *material, const wn_gltf_pose *pose,
                                 wn_draft_part *part);

/* meshes.c: those of the scene's nodes, and their instances. */
wn_result wn_gltf_read_meshes(wn_gltf *gltf);

/* nodes.c. The first takes `node`'s value, and keeps or deletes it. */
wn_result wn_gltf_read_node(wn_gltf *gltf, const wn_json *node);
wn_result wn_gltf_read_scene(wn_gltf *gltf);
/* Without a value, unless it was kept whole. */
wn_json wn_gltf_node_json(const wn_gltf *gltf, uint32_t index);

/* skins.c. `*pose` is NULL for WN_ASSET_NONE. */
wn_result wn_gltf_skin_at(wn_gltf *gltf, uint32_t index, const wn_skin_pose **pose);

/* clips.c */
wn_result wn_gltf_read_clips(wn_gltf *gltf);

#endif

/* An instance without a skin follows its anchor: the nearest node, its own or one above, that is a
 * joint or that a clip moves. */
#include "assets/animation/animation.h"
#include "assets/animation/tracks.h"
#include "assets/nodes.h"

#include <math.h>
#include <string.h>

static const double identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};

typedef struct joint {
    uint32_t skin, index; /* the first is WN_ASSET_NONE for a node that is no joint */
} joint;

typedef struct anchor {
    uint32_t node;     /* or WN_ASSET_NONE */
    uint32_t skin;     /* of the nearest joint, or WN_ASSET_NONE */
    double world[16];  /* the anchor's, at a size at which it shows */
    double offset[16]; /* from the present node to the anchor */
} anchor;

typedef struct walk walk;
typedef wn_result visitor(walk *state, uint32_t node, const anchor *above);

struct walk {
    wn_loader *loader;
    visitor *visit;     /* of each node that has instances, no skin and an anchor */
    joint *joints;      /* for each node */
    uint32_t *carriers; /* for each skin, the first instance that has it */
    uint32_t merged;    /* the skin that takes every joint */
    wn_binding *bindings;
};

static double size_of(const float scale[3]) {
    return fabs((double)scale[0] * scale[1] * scale[2]);
}

/* A thing that is hidden at rest, by a scale of about 0, would lose its shape in the bind pose. */
static void unhide(const wn_whole_asset *whole, uint32_t node, double scale[3]) {
    const wn_tracks tracks = wn_tracks_of(whole, node, WN_ASSET_ALL_CLIPS);
    double largest = 1000 * fabs(scale[0] * scale[1] * scale[2]);
    for (const wn_track *track = tracks.first; track != tracks.end; track++) {
        const wn_asset_channel *channel = track->channel;
        const bool cubic = channel->interpolation == WN_ASSET_INTERPOLATION_CUBIC;
        for (size_t i = 0; channel->property == WN_ASSET_PROPERTY_SCALE && i < channel->key_count;
             i++) {
            const float *key = channel->values + 3 * (cubic ? 3 * i + 1 : i);
            if (size_of(key) > largest) {
                largest = size_of(key);
                memcpy(scale, (const double[3]){key[0], key[1], key[2]}, sizeof(double[3]));
            }
        }
    }
}

static void descend(const walk *state, uint32_t index, const anchor *above, anchor *own) {
    const wn_loader *loader = state->loader;
    const wn_asset_node *node = &loader->nodes[index];
    const uint32_t skin = state->joints[index].skin;
    const bool anchors = skin != WN_ASSET_NONE || wn_has_tracks(loader->whole, index);
    double parts[3][4], local[16], parent[16];
    *own = *above;
    if (!anchors && above->node == WN_ASSET_NONE) {
        wn_matrix_widen(node->world, own->world);
        return;
    }
    wn_node_parts(node, parts);
    unhide(loader->whole, index, parts[2]);
    wn_matrix_from_parts(parts[0], parts[1], parts[2], local);
    if (!anchors) {
        wn_matrix_multiply(above->offset, local, own->offset);
        return;
    }
    wn_matrix_multiply(above->world, above->offset, parent);
    wn_matrix_multiply(parent, local, own->world);
    memcpy(own->offset, identity, sizeof identity);
    own->node = index;
    own->skin = skin != WN_ASSET_NONE ? skin : above->skin;
}

static wn_result walk_from(walk *state, uint32_t index, const anchor *above) {
    const wn_asset_node *nodes = state->loader->nodes, *node = &nodes[index];
    anchor own;
    descend(state, index, above, &own);
    if (own.node != WN_ASSET_NONE && node->instance_count > 0 && node->skin == WN_ASSET_NONE) {
        WN_TRY(state->visit(state, index, &own));
    }
    for (uint32_t child = node->first_child; child != WN_ASSET_NONE;
         child = nodes[child].next_sibling) {
        WN_TRY(walk_from(state, child, &own));
    }
    return WN_OK;
}

static wn_result walk_all(walk *state) {
    anchor none = {.node = WN_ASSET_NONE, .skin = WN_ASSET_NONE};
    memcpy(none.world, identity, sizeof identity);
    memcpy(none.offset, identity, sizeof identity);
    for (uint32_t i = 0; i < state->loader->asset->node_count; i++) {
        WN_TRY(state->loader->nodes[i].parent == WN_ASSET_NONE ? walk_from(state, i, &none)
                                                               : WN_OK);
    }
    return WN_OK;
}

static wn_result start_walk(walk *state) {
    wn_loader *loader = state->loader;
    const wn_asset *asset = loader->asset;
    WN_TRY(WN_NEW(&loader->task->scratch, state->joints, asset->node_count));
    WN_TRY(WN_NEW(&loader->task->scratch, state->carriers, asset->skin_count));
    memset(state->joints, 0xff, asset->node_count * sizeof *state->joints);
    memset(state->carriers, 0xff, asset->skin_count * sizeof *state->carriers);
    for (uint32_t i = asset->node_count; i-- > 0;) {
        const wn_asset_node *node = &loader->nodes[i];
        if (node->skin != WN_ASSET_NONE && node->instance_count > 0) {
            state->carriers[node->skin] = node->first_instance;
        }
    }
    return WN_OK;
}

static bool nothing_can_move(const wn_loader *loader) {
    return loader->asset->skin_count == 0 && loader->whole->track_count == 0;
}

static wn_result add_joint(wn_loader *loader, uint32_t index, uint32_t node,
                           const double inverse_bind[16], joint *added) {
    wn_asset_skin *skin = &loader->skins[index];
    if (skin->joint_count == WN_MAX_JOINTS) {
        return WN_FAIL(WN_ERROR_LIMIT, "a skin would need more than the limit of %d joints",
                       WN_MAX_JOINTS);
    }
    uint32_t *nodes = (uint32_t *)skin->joints;
    float *matrices = (float *)skin->inverse_binds;
    WN_TRY(WN_GROW(loader->kept, nodes, skin->joint_count + 1));
    skin->joints = nodes;
    WN_TRY(WN_GROW(loader->kept, matrices, 16 * (skin->joint_count + 1)));
    skin->inverse_binds = matrices;
    nodes[skin->joint_count] = node;
    wn_matrix_narrow(inverse_bind, matrices + 16 * skin->joint_count);
    *added = (joint){index, (uint32_t)skin->joint_count++};
    return WN_OK;
}

/* From the mesh of a node's instance to the node's anchor. */
static void find_offset(const wn_loader *loader, uint32_t node, uint32_t instance,
                        const anchor *above, double offset[16]) {
    double local[16];
    wn_instance_local(loader->whole, node, instance, local);
    wn_matrix_multiply(above->offset, local, offset);
}

/* ---- Instances that stay apart -------------------------------------------------------------- */

static wn_result attach_node(walk *state, uint32_t index, const anchor *above) {
    wn_loader *loader = state->loader;
    wn_whole_asset *whole = loader->whole;
    const wn_asset_node *node = &loader->nodes[index];
    if (above->skin == WN_ASSET_NONE) {
        WN_TRY(WN_GROW(loader->kept, whole->moving_nodes, whole->moving_node_count + 1));
        whole->moving_nodes[whole->moving_node_count++] = index;
        return WN_OK;
    }
    joint *followed = &state->joints[above->node];
    if (followed->skin == WN_ASSET_NONE) {
        WN_TRY(add_joint(loader, above->skin, above->node, identity, followed));
    }
    WN_TRY(WN_GROW(loader->kept, whole->joint_instances,
                   whole->joint_instance_count + node->instance_count));
    for (uint32_t i = 0; i < node->instance_count; i++) {
        wn_joint_instance *added = &whole->joint_instances[whole->joint_instance_count++];
        double offset[16];
        *added = (wn_joint_instance){node->first_instance + i, followed->skin, followed->index,
                                     .parent = state->carriers[followed->skin]};
        find_offset(loader, index, i, above, offset);
        wn_matrix_narrow(offset, added->offset);
    }
    return WN_OK;
}

wn_result wn_attach_instances(wn_loader *loader) {
    walk state = {loader, .visit = attach_node};
    if (nothing_can_move(loader)) {
        return WN_OK;
    }
    WN_TRY(start_walk(&state));
    for (uint32_t i = loader->asset->skin_count; i-- > 0;) {
        const wn_asset_skin *skin = &loader->skins[i];
        for (uint32_t k = 0; state.carriers[i] != WN_ASSET_NONE && k < skin->joint_count; k++) {
            state.joints[skin->joints[k]] = (joint){i, k};
        }
    }
    return walk_all(&state);
}

/* ---- Instances that are merged -------------------------------------------------------------- */

static wn_result bind_node(walk *state, uint32_t index, const anchor *above) {
    wn_loader *loader = state->loader;
    const wn_asset_node *node = &loader->nodes[index];
    joint *followed = &state->joints[above->node];
    double inverse_bind[16], bind[16];
    if (followed->skin == WN_ASSET_NONE) {
        const bool shows = wn_matrix_invert(above->world, inverse_bind);
        WN_TRY(add_joint(loader, state->merged, above->node, shows ? inverse_bind : identity,
                         followed));
    }
    wn_matrix_widen(loader->skins[state->merged].inverse_binds + 16 * (size_t)followed->index,
                    inverse_bind);
    if (!wn_matrix_invert(inverse_bind, bind)) {
        return WN_FAIL(WN_ERROR_FORMAT, "node %u ('%s') has a transform that is huge or not finite",
                       above->node, loader->nodes[above->node].name);
    }
    for (uint32_t i = 0; i < node->instance_count; i++) {
        wn_binding *binding = &state->bindings[node->first_instance + i];
        double offset[16], product[16];
        find_offset(loader, index, i, above, offset);
        wn_matrix_multiply(bind, offset, product);
        wn_matrix_narrow(product, binding->matrix);
        binding->joint = followed->index;
    }
    return WN_OK;
}

/* Skins of one character often list the same joints, which become one. */
static wn_result take_joints(walk *state, uint32_t index, wn_index_map *known, uint16_t **places) {
    wn_loader *loader = state->loader;
    const wn_asset_skin *skin = &loader->skins[index];
    double from_world[16];
    wn_skin_from_world(loader, index, from_world);
    WN_TRY(WN_NEW(&loader->task->scratch, *places, skin->joint_count));
    for (size_t i = 0; i < skin->joint_count; i++) {
        const uint32_t node = skin->joints[i];
        const uint32_t next = (uint32_t)loader->skins[state->merged].joint_count;
        joint own = {state->merged, next};
        double given[16], inverse_bind[16], bind[16];
        wn_matrix_widen(skin->inverse_binds + 16 * i, given);
        wn_matrix_multiply(given, from_world, inverse_bind);
        WN_TRY(wn_index_map_add(&loader->task->scratch, known,
                                wn_hash_bytes(node, inverse_bind, sizeof inverse_bind),
                                &own.index));
        WN_TRY(own.index == next ? add_joint(loader, state->merged, node, inverse_bind, &own)
                                 : WN_OK);
        (*places)[i] = (uint16_t)own.index;
        if (wn_matrix_invert(inverse_bind, bind)) {
            state->joints[node] = own;
        }
    }
    return WN_OK;
}

static wn_result bind_skins(walk *state) {
    wn_loader *loader = state->loader;
    wn_index_map known = {0};
    uint16_t **places;
    WN_TRY(WN_NEW(&loader->task->scratch, places, loader->asset->skin_count));
    for (uint32_t i = 0; i < loader->asset->instance_count; i++) {
        const wn_asset_node *node = &loader->nodes[loader->instance_nodes[i]];
        wn_binding *binding = &state->bindings[i];
        memcpy(binding->matrix, loader->instance_transforms[i], sizeof binding->matrix);
        binding->joint = WN_ASSET_NONE;
        if (node->skin != WN_ASSET_NONE && node->instance_count > 1) {
            WN_TRY(wn_warn(loader, "the GPU instances of '%s' have a skin, which is left out",
                           node->name));
        } else if (node->skin != WN_ASSET_NONE) {
            WN_TRY(places[node->skin]
                       ? WN_OK
                       : take_joints(state, node->skin, &known, &places[node->skin]));
            binding->joints = places[node->skin];
        }
    }
    return WN_OK;
}

wn_result wn_merge_skins(wn_loader *loader, uint32_t *skin, wn_binding **bindings) {
    wn_asset *asset = loader->asset;
    walk state = {loader, bind_node, .merged = asset->skin_count};
    *skin = WN_ASSET_NONE;
    if (nothing_can_move(loader)) {
        return WN_OK;
    }
    /* The merged mesh lies in the asset's own space. */
    double placement[16];
    memcpy(placement, identity, sizeof identity);
    memcpy(placement + 12, asset->origin, sizeof asset->origin);
    WN_TRY(wn_add_skin(loader, &(wn_asset_skin){sizeof(wn_asset_skin), .name = ""}, placement));
    WN_TRY(WN_NEW(&loader->task->scratch, state.bindings, asset->instance_count));
    WN_TRY(start_walk(&state));
    WN_TRY(bind_skins(&state));
    WN_TRY(walk_all(&state));
    if (loader->skins[state.merged].joint_count == 0) {
        asset->skin_count--;
        return WN_OK;
    }
    *skin = state.merged;
    *bindings = state.bindings;
    return WN_OK;
}

#include "assets/nodes.h"

#include "base/numbers.h"

#include <cglm/cglm.h>

#include <string.h>

void wn_matrix_from_parts(const double translation[3], const double rotation[4],
                          const double scale[3], double matrix[16]) {
    const double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
    const double square = x * x + y * y + z * z + w * w, two = square > 0 ? 2 / square : 0;
    const double turn[3][3] = {
        {1 - two * (y * y + z * z), two * (x * y + z * w), two * (x * z - y * w)},
        {two * (x * y - z * w), 1 - two * (x * x + z * z), two * (y * z + x * w)},
        {two * (x * z + y * w), two * (y * z - x * w), 1 - two * (x * x + y * y)}};
    for (int i = 0; i < 16; i++) {
        const int column = i / 4, row = i % 4;
        matrix[i] = row == 3      ? column == 3
                    : column == 3 ? translation[row]
                                  : turn[column][row] * scale[column];
    }
}

void wn_matrix_multiply(const double a[16], const double b[16], double product[16]) {
    for (int i = 0; i < 16; i++) {
        const double *column = b + i / 4 * 4, *row = a + i % 4;
        product[i] = i % 4 == 3 ? i == 15
                                : row[0] * column[0] + row[4] * column[1] + row[8] * column[2] +
                                      (i >= 12 ? row[12] : 0);
    }
}

bool wn_matrix_invert(const double matrix[16], double inverse[16]) {
    double determinant = 0;
    memset(inverse, 0, sizeof(double[16]));
    for (int i = 0; i < 9; i++) {
        const int column = i / 3, row = i % 3, x = (column + 1) % 3, y = (column + 2) % 3;
        const double *a = matrix + (row + 1) % 3 * 4, *b = matrix + (row + 2) % 3 * 4;
        inverse[4 * column + row] = a[x] * b[y] - a[y] * b[x];
        determinant += row == 0 ? inverse[4 * column] * matrix[column] : 0;
    }
    if (!(fabs(determinant) > 1e-60 && fabs(determinant) < 1e60)) {
        return false;
    }
    for (int i = 0; i < 9; i++) {
        inverse[i / 3 * 4 + i % 3] /= determinant;
        inverse[12 + i % 3] -= inverse[i / 3 * 4 + i % 3] * matrix[12 + i / 3];
    }
    inverse[15] = 1;
    return true;
}

float wn_narrowed(double value) {
    return fabs(value) <= FLT_MAX ? (float)value : INFINITY;
}

void wn_matrix_narrow(const double matrix[16], float narrow[16]) {
    for (int i = 0; i < 16; i++) {
        narrow[i] = i % 4 == 3 ? (float)(i == 15) : wn_narrowed(matrix[i]);
    }
}

void wn_matrix_widen(const float matrix[16], double wide[16]) {
    for (int i = 0; i < 16; i++) {
        wide[i] = matrix[i];
    }
}

static void split(const double matrix[16], float rounded[16], double place[3]) {
    wn_matrix_narrow(matrix, rounded);
    memcpy(place, matrix + 12, sizeof(double[3]));
}

void wn_node_decompose(wn_asset_node *node) {
    mat3 turn = GLM_MAT3_IDENTITY_INIT;
    versor rotation;
    const bool mirrors = wn_matrix_mirrors(node->world);
    for (int i = 0; i < 3; i++) {
        const float *column = node->world + 4 * i;
        const double sign = mirrors && i == 0 ? -1 : 1;
        const double axis[3] = {sign * column[0], sign * column[1], sign * column[2]};
        node->scale[i] =
            wn_narrowed(sign * sqrt(axis[0] * axis[0] + axis[1] * axis[1] + axis[2] * axis[2]));
        node->translation[i] = node->world[12 + i];
        (void)wn_normalize(axis, turn[i]);
    }
    glm_mat3_quat(turn, rotation);
    glm_quat_normalize(rotation);
    memcpy(node->rotation, rotation, sizeof rotation);
}

wn_result wn_add_node(wn_loader *loader, const char *name, const double local[16],
                      uint32_t *index) {
    *index = loader->asset->node_count;
    if (*index == WN_MAX_NODES) {
        return WN_FAIL(WN_ERROR_LIMIT, "it has more than the limit of %d nodes", WN_MAX_NODES);
    }
    WN_TRY(WN_GROW(loader->kept, loader->nodes, *index + 1));
    WN_TRY(WN_GROW(&loader->task->scratch, loader->node_places, *index + 1));
    wn_asset_node *node = &loader->nodes[loader->asset->node_count++];
    *node = (wn_asset_node){sizeof *node,
                            .parent = WN_ASSET_NONE,
                            .first_child = WN_ASSET_NONE,
                            .next_sibling = WN_ASSET_NONE,
                            .mesh = WN_ASSET_NONE,
                            .skin = WN_ASSET_NONE};
    split(local, node->world, loader->node_places[*index]);
    return wn_keep_name(loader, name, &node->name);
}

void wn_node_parts(const wn_asset_node *node, double parts[3][4]) {
    for (int i = 0; i < 4; i++) {
        parts[0][i] = node->translation[i % 3];
        parts[1][i] = node->rotation[i];
        parts[2][i] = node->scale[i % 3];
    }
}

void wn_node_world(const wn_loader *loader, uint32_t node, double world[16]) {
    wn_matrix_widen(loader->nodes[node].world, world);
    memcpy(world + 12, loader->node_places[node], sizeof(double[3]));
}

/* Until then, a child's `world` is its matrix within its parent. */
static wn_result place_children(wn_loader *loader, uint32_t node, const double world[16],
                                uint32_t depth, uint32_t *placed) {
    if (depth > WN_MAX_DEPTH) {
        return WN_FAIL(WN_ERROR_LIMIT, "its nodes are nested more than %d deep", WN_MAX_DEPTH);
    }
    ++*placed;
    for (uint32_t child = loader->nodes[node].first_child; child != WN_ASSET_NONE;
         child = loader->nodes[child].next_sibling) {
        double local[16], product[16];
        wn_node_world(loader, child, local);
        wn_matrix_multiply(world, local, product);
        split(product, loader->nodes[child].world, loader->node_places[child]);
        WN_TRY(place_children(loader, child, product, depth + 1, placed));
    }
    return WN_OK;
}

wn_result wn_link_nodes(wn_loader *loader) {
    const uint32_t count = loader->asset->node_count;
    for (uint32_t i = count; i-- > 0;) {
        wn_asset_node *node = &loader->nodes[i];
        if (node->parent != WN_ASSET_NONE) {
            node->next_sibling = loader->nodes[node->parent].first_child;
            loader->nodes[node->parent].first_child = i;
        }
    }
    uint32_t placed = 0;
    for (uint32_t i = 0; i < count; i++) {
        double world[16];
        wn_node_world(loader, i, world);
        WN_TRY(loader->nodes[i].parent == WN_ASSET_NONE
                   ? place_children(loader, i, world, 1, &placed)
                   : WN_OK);
    }
    return placed == count ? WN_OK : WN_FAIL(WN_ERROR_FORMAT, "some nodes are their own ancestors");
}

/* ---- Instances ------------------------------------------------------------------------------ */

wn_result wn_reserve_instances(wn_loader *loader, double count) {
    if (count > WN_MAX_INSTANCES) {
        return WN_FAIL(WN_ERROR_LIMIT, "it has more than the limit of %d instances",
                       WN_MAX_INSTANCES);
    }
    WN_TRY(WN_GROW(loader->kept, loader->instance_meshes, (size_t)count));
    WN_TRY(WN_GROW(loader->kept, loader->instance_nodes, (size_t)count));
    WN_TRY(WN_GROW(loader->kept, loader->instance_transforms, (size_t)count));
    return WN_GROW(&loader->task->scratch, loader->instance_places, (size_t)count);
}

void wn_add_instance(wn_loader *loader, uint32_t node, const double world[16]) {
    wn_asset_node *owner = &loader->nodes[node];
    const uint32_t index = loader->asset->instance_count++;
    owner->first_instance = index - owner->instance_count++;
    loader->instance_meshes[index] = owner->mesh;
    loader->instance_nodes[index] = node;
    split(world, loader->instance_transforms[index], loader->instance_places[index]);
}

void wn_instance_local(const wn_whole_asset *whole, uint32_t node, uint32_t instance,
                       double local[16]) {
    static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    const bool has_own = whole->instance_locals && whole->instance_locals[node];
    wn_matrix_widen(has_own ? whole->instance_locals[node][instance] : identity, local);
}

wn_result wn_add_root(wn_loader *loader, uint32_t mesh, const double offset[3]) {
    const double world[16] = {[0] = 1,   [5] = 1,   [10] = 1, [12] = offset[0],
                              offset[1], offset[2], 1};
    uint32_t node;
    WN_TRY(wn_add_node(loader, loader->meshes[mesh].mesh.name, world, &node));
    WN_TRY(wn_reserve_instances(loader, loader->asset->instance_count + 1));
    wn_node_decompose(&loader->nodes[node]);
    loader->nodes[node].mesh = mesh;
    wn_add_instance(loader, node, world);
    return WN_OK;
}

static void strip(wn_asset_node *nodes, uint32_t index) {
    nodes[index].mesh = nodes[index].skin = WN_ASSET_NONE;
    nodes[index].first_instance = nodes[index].instance_count = 0;
    for (uint32_t child = nodes[index].first_child; child != WN_ASSET_NONE;
         child = nodes[child].next_sibling) {
        strip(nodes, child);
    }
}

wn_result wn_leave_out_nodes(wn_loader *loader) {
    const uint32_t count = loader->asset->instance_count;
    if (loader->desc.left_out_count == 0) {
        return WN_OK;
    }
    for (size_t i = 0; i < loader->desc.left_out_count; i++) {
        bool found = false;
        for (uint32_t node = 0; node < loader->asset->node_count; node++) {
            if (strcmp(loader->nodes[node].name, loader->desc.left_out[i]) == 0) {
                strip(loader->nodes, node);
                found = true;
            }
        }
        WN_CHECK(found, "desc->left_out[%zu]: there is no node named '%s'", i,
                 loader->desc.left_out[i]);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        wn_asset_node *node = &loader->nodes[loader->instance_nodes[i]];
        if (node->instance_count > 0) {
            node->first_instance = WN_MIN(node->first_instance, kept);
            loader->instance_meshes[kept] = loader->instance_meshes[i];
            loader->instance_nodes[kept] = loader->instance_nodes[i];
            memmove(loader->instance_transforms[kept], loader->instance_transforms[i],
                    sizeof(float[16]));
            memmove(loader->instance_places[kept++], loader->instance_places[i], sizeof(double[3]));
        }
    }
    loader->asset->instance_count = kept;
    return WN_OK;
}

/* Widens the box to hold an instance: by its mesh's box or its sphere, whichever is tighter. */
static bool enclose_instance(const wn_loader *loader, uint32_t index, double box[2][3]) {
    const wn_asset_mesh *mesh = &loader->meshes[loader->instance_meshes[index]].mesh;
    const float *matrix = loader->instance_transforms[index];
    for (int axis = 0; axis < 3; axis++) {
        double center = loader->instance_places[index][axis], by_box = 0, square = 0;
        for (int i = 0; i < 3; i++) {
            const double factor = matrix[4 * i + axis];
            center += factor * mesh->center[i];
            by_box += fabs(factor) * ((double)mesh->box_max[i] - mesh->box_min[i]) / 2;
            square += factor * factor;
        }
        const double reach = WN_MIN(by_box, sqrt(square) * mesh->radius);
        if (!(fabs(center) + by_box < 1e30 && fabs(loader->instance_places[index][axis]) < 1e30 &&
              square < 1e60)) {
            return false;
        }
        box[0][axis] = WN_MIN(box[0][axis], center - reach);
        box[1][axis] = WN_MAX(box[1][axis], center + reach);
    }
    return true;
}

static wn_result refuse_instance(const wn_loader *loader, uint32_t index) {
    const uint32_t node = loader->instance_nodes[index];
    return WN_FAIL(WN_ERROR_FORMAT, "node %u ('%s') has a transform that is huge or not finite",
                   node, loader->nodes[node].name);
}

bool wn_is_too_far_out(double box[2][3]) {
    double distance = 0, size = 0;
    for (int axis = 0; axis < 3; axis++) {
        distance = fmax(distance, fabs(box[0][axis] + box[1][axis]) / 2);
        size = fmax(size, box[1][axis] - box[0][axis]);
    }
    return size > 0 && distance > size * (distance > 1e5 ? 10 : 1e4);
}

static wn_result enclose_instances(const wn_loader *loader, double box[2][3]) {
    for (int axis = 0; axis < 3; axis++) {
        box[0][axis] = DBL_MAX;
        box[1][axis] = -DBL_MAX;
    }
    for (uint32_t i = 0; i < loader->asset->instance_count; i++) {
        WN_TRY(enclose_instance(loader, i, box) ? WN_OK : refuse_instance(loader, i));
    }
    return WN_OK;
}

static void keep_box(wn_asset *asset, double box[2][3]) {
    for (int axis = 0; axis < 3; axis++) {
        asset->box_min[axis] = (float)(box[0][axis] - asset->origin[axis]);
        asset->box_max[axis] = (float)(box[1][axis] - asset->origin[axis]);
    }
}

wn_result wn_bound_instances(wn_loader *loader) {
    wn_asset *asset = loader->asset;
    double box[2][3];
    if (loader->desc.flags & WN_ASSET_ONE_MESH) {
        memcpy(asset->box_min, loader->meshes[0].mesh.box_min, sizeof asset->box_min);
        memcpy(asset->box_max, loader->meshes[0].mesh.box_max, sizeof asset->box_max);
        return WN_OK;
    }
    WN_TRY(enclose_instances(loader, box));
    keep_box(asset, box);
    return WN_OK;
}

wn_result wn_settle_instances(wn_loader *loader) {
    wn_asset *asset = loader->asset;
    double box[2][3];
    WN_TRY(enclose_instances(loader, box));
    for (uint32_t i = 0; i < asset->instance_count; i++) {
        asset->triangles += loader->meshes[loader->instance_meshes[i]].mesh.triangles;
    }
    if (asset->instance_count == 0) {
        return wn_warn(loader, "the scene has no triangles");
    }
    const bool moves = wn_is_too_far_out(box);
    for (int axis = 0; axis < 3; axis++) {
        const double origin = asset->origin[axis] = moves ? (box[0][axis] + box[1][axis]) / 2 : 0;
        for (uint32_t i = 0; moves && i < asset->node_count; i++) {
            wn_asset_node *node = &loader->nodes[i];
            node->world[12 + axis] = wn_narrowed(loader->node_places[i][axis] - origin);
            if (node->parent == WN_ASSET_NONE) {
                node->translation[axis] = node->world[12 + axis];
            }
        }
        for (uint32_t i = 0; moves && i < asset->instance_count; i++) {
            loader->instance_transforms[i][12 + axis] =
                (float)(loader->instance_places[i][axis] - origin);
        }
    }
    keep_box(asset, box);
    return moves ? wn_warn(loader,
                           "the scene lies too far out for floats, and was moved to the origin "
                           "from (%.12g, %.12g, %.12g)",
                           asset->origin[0], asset->origin[1], asset->origin[2])
                 : WN_OK;
}

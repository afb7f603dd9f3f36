#include "assets/true_pose.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Turns `from` about the axis of the turn that leads to `to`, by a share of its angle. */
static void turn_part_way(const float from[4], const float to[4], double share, double result[4]) {
    double dot = 0, across[4], length = 0;
    for (int i = 0; i < 4; i++) {
        dot += (double)from[i] * to[i];
    }
    for (int i = 0; i < 4; i++) {
        across[i] = (dot < 0 ? -1 : 1) * (to[i] - dot * from[i]);
        length = hypot(length, across[i]);
    }
    const double angle = share * atan2(length, fabs(dot));
    for (int i = 0; i < 4; i++) {
        result[i] = cos(angle) * from[i] + (length > 0 ? sin(angle) * across[i] / length : 0);
    }
}

static void value_at(const wn_asset_channel *channel, double seconds, double value[4]) {
    const size_t width = channel->value_width, last = channel->key_count - 1;
    const bool cubic = channel->interpolation == WN_ASSET_INTERPOLATION_CUBIC;
    size_t key = 0;
    while (key < last && channel->times[key + 1] <= seconds) {
        key++;
    }
    const size_t next = key < last ? key + 1 : key;
    const double span = (double)channel->times[next] - channel->times[key];
    const double t = span == 0 || channel->interpolation == WN_ASSET_INTERPOLATION_STEP
                         ? 0
                         : fmax((seconds - channel->times[key]) / span, 0);
    const float *from = channel->values + key * width * (cubic ? 3 : 1);
    const float *to = channel->values + next * width * (cubic ? 3 : 1);
    for (size_t i = 0; i < width; i++) {
        value[i] = cubic ? (2 * t * t * t - 3 * t * t + 1) * from[width + i] +
                               span * (t * t * t - 2 * t * t + t) * from[2 * width + i] +
                               (3 * t * t - 2 * t * t * t) * to[width + i] +
                               span * (t * t * t - t * t) * to[i]
                         : from[i] + t * (to[i] - from[i]);
    }
    if (!cubic && channel->property == WN_ASSET_PROPERTY_ROTATION) {
        turn_part_way(from, to, t, value);
    }
}

static void cross(const double a[3], const double b[3], double result[3]) {
    for (int i = 0; i < 3; i++) {
        result[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    }
}

/* `values` is a translation, a rotation and a scale. */
static void carry_to_parent(double values[3][4], double point[3]) {
    const double *turn = values[1];
    const double square =
        turn[0] * turn[0] + turn[1] * turn[1] + turn[2] * turn[2] + turn[3] * turn[3];
    double once[3], twice[3];
    for (int i = 0; i < 3; i++) {
        point[i] *= values[2][i];
    }
    cross(turn, point, once);
    cross(turn, once, twice);
    for (int i = 0; i < 3; i++) {
        point[i] += 2 * (turn[3] * once[i] + twice[i]) / square + values[0][i];
    }
}

void true_pose_at(const wn_asset *asset, uint32_t clip, double seconds, true_pose *pose) {
    double values[TRUE_POSE_NODES][3][4] = {{{0}}};
    assert(asset->node_count <= TRUE_POSE_NODES);
    pose->asset = asset;
    for (uint32_t i = 0; i < 4 * asset->node_count; i++) {
        const wn_asset_node *node = asset->nodes[i / 4];
        values[i / 4][0][i % 4] = node->translation[i % 4 % 3];
        values[i / 4][1][i % 4] = node->rotation[i % 4];
        values[i / 4][2][i % 4] = node->scale[i % 4 % 3];
    }
    for (uint32_t i = 0; clip != WN_ASSET_NONE && i < asset->clips[clip]->channel_count; i++) {
        const wn_asset_channel *channel = asset->clips[clip]->channels[i];
        value_at(channel, seconds, values[channel->node][channel->property]);
    }
    for (uint32_t i = 0; i < 4 * asset->node_count; i++) {
        double *point = pose->frames[i / 4][i % 4];
        for (uint32_t axis = 0; axis < 3; axis++) {
            point[axis] = i % 4 == axis + 1;
        }
        for (uint32_t node = i / 4; node != WN_ASSET_NONE; node = asset->nodes[node]->parent) {
            carry_to_parent(values[node], point);
        }
    }
}

void true_point(const true_pose *pose, uint32_t node, const double local[3], double world[3]) {
    const double(*frame)[3] = pose->frames[node];
    for (int i = 0; i < 3; i++) {
        world[i] = frame[0][i] + local[0] * (frame[1][i] - frame[0][i]) +
                   local[1] * (frame[2][i] - frame[0][i]) + local[2] * (frame[3][i] - frame[0][i]);
    }
}

void true_skinned(const true_pose *pose, uint32_t skin, const wn_asset_part *part, size_t vertex,
                  double world[3]) {
    const wn_asset_skin *own = pose->asset->skins[skin];
    world[0] = world[1] = world[2] = 0;
    for (size_t i = 4 * vertex; i < 4 * vertex + 4; i++) {
        double local[3], moved[3];
        if (part->weights[i] > 0) {
            apply_matrix(own->inverse_binds + 16 * (size_t)part->joints[i],
                         part->bind_positions + 3 * vertex, local);
            true_point(pose, own->joints[part->joints[i]], local, moved);
            for (int axis = 0; axis < 3; axis++) {
                world[axis] += part->weights[i] * moved[axis];
            }
        }
    }
}

void apply_matrix(const float *matrix, const float point[3], double result[3]) {
    for (int i = 0; i < 3; i++) {
        result[i] = (double)matrix[i] * point[0] + (double)matrix[4 + i] * point[1] +
                    (double)matrix[8 + i] * point[2] + matrix[12 + i];
    }
}

double distance_between(const double a[3], const double b[3]) {
    const double x = a[0] - b[0], y = a[1] - b[1], z = a[2] - b[2];
    return sqrt(x * x + y * y + z * z);
}

const char *sample_path(const char *name) {
    static char path[1024];
    const char *folder = getenv("WINNOW_SAMPLE_FILES");
    (void)snprintf(path, sizeof path, "%s/%s", folder ? folder : "", name);
    FILE *file = folder ? fopen(path, "rb") : NULL;
    return file && fclose(file) == 0 ? path : NULL;
}

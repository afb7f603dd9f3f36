#include "scenes/level/animation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PROPERTIES = WN_ASSET_PROPERTY_SCALE + 1 };

/* One node of those from the camera's up to the root. */
typedef struct link {
    const wn_asset_node *node;
    const wn_asset_channel *channels[PROPERTIES];
} link;

bool level_place_camera(const float world[16], demo_camera *camera) {
    for (int axis = 0; axis < 3; axis++) {
        camera->up[axis] = world[4 + axis];
        camera->forward[axis] = -world[8 + axis];
        camera->position[axis] = world[12 + axis];
    }
    glm_vec3_normalize(camera->up);
    glm_vec3_normalize(camera->forward);
    return isnormal(glm_vec3_norm(camera->forward)) && isnormal(glm_vec3_norm(camera->up)) &&
           glm_vec3_isvalid(camera->position);
}

/* Returns the time of its last key, or 0 if nothing moves it. */
static float find_channels(const wn_asset *asset, uint32_t node, link *found) {
    float seconds = 0;
    *found = (link){.node = asset->nodes[node]};
    for (uint32_t i = 0; i < asset->clip_count; i++) {
        for (uint32_t k = 0; k < asset->clips[i]->channel_count; k++) {
            const wn_asset_channel *channel = asset->clips[i]->channels[k];
            if (channel->node != node || channel->property > WN_ASSET_PROPERTY_SCALE ||
                channel->key_count == 0 || found->channels[channel->property])
                continue;
            found->channels[channel->property] = channel;
            seconds = fmaxf(seconds, channel->times[channel->key_count - 1]);
        }
    }
    return seconds;
}

bool level_is_animated(const wn_asset *asset, uint32_t node) {
    link found;
    for (; node != WN_ASSET_NONE; node = asset->nodes[node]->parent) {
        if (find_channels(asset, node, &found) > 0)
            return true;
    }
    return false;
}

/* The last key that is not later than `time`, or else the first. */
static size_t key_before(const wn_asset_channel *channel, float time) {
    size_t low = 0;
    for (size_t high = channel->key_count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        if (channel->times[middle] <= time)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static void sample(const wn_asset_channel *channel, float time, vec4 value) {
    const bool cubic = channel->interpolation == WN_ASSET_INTERPOLATION_CUBIC;
    const size_t width = channel->value_width;
    const size_t key = key_before(channel, time);
    const float *from = channel->values + (cubic ? 3 * key + 1 : key) * width;
    memcpy(value, from, width * sizeof *from);
    if (channel->interpolation == WN_ASSET_INTERPOLATION_STEP || key + 1 == channel->key_count ||
        time <= channel->times[key])
        return;

    const float *to = from + (cubic ? 3 : 1) * width;
    const float span = channel->times[key + 1] - channel->times[key];
    const float share = (time - channel->times[key]) / span;
    vec4 start = {0};
    vec4 end = {0};
    memcpy(start, from, width * sizeof *from);
    memcpy(end, to, width * sizeof *to);
    if (cubic) {
        for (size_t i = 0; i < width; i++)
            value[i] = glm_hermite(share, from[i], span * from[width + i],
                                   span * from[2 * width + i], to[i]);
    } else if (channel->property == WN_ASSET_PROPERTY_ROTATION) {
        /* The short way round. Between close keys cglm's slerp does not see to that. */
        if (glm_quat_dot(start, end) < 0)
            glm_vec4_negate(end);
        glm_quat_slerp(start, end, share, value);
    } else {
        glm_vec4_lerp(start, end, share, value);
    }
}

static void local_matrix(const link *at, float time, mat4 matrix) {
    vec4 values[PROPERTIES] = {{0}};
    memcpy(values[WN_ASSET_PROPERTY_TRANSLATION], at->node->translation, sizeof(vec3));
    memcpy(values[WN_ASSET_PROPERTY_ROTATION], at->node->rotation, sizeof(vec4));
    memcpy(values[WN_ASSET_PROPERTY_SCALE], at->node->scale, sizeof(vec3));
    for (int i = 0; i < PROPERTIES; i++) {
        if (at->channels[i])
            sample(at->channels[i], time, values[i]);
    }
    glm_quat_normalize(values[WN_ASSET_PROPERTY_ROTATION]);
    glm_translate_make(matrix, values[WN_ASSET_PROPERTY_TRANSLATION]);
    glm_quat_rotate(matrix, values[WN_ASSET_PROPERTY_ROTATION], matrix);
    glm_scale(matrix, values[WN_ASSET_PROPERTY_SCALE]);
}

/* The chain ends at the highest node that moves. */
static void world_matrix(const wn_asset *asset, const link *chain, size_t length, float time,
                         mat4 world) {
    const link *top = &chain[length - 1];
    glm_mat4_identity(world);
    if (top->node->parent != WN_ASSET_NONE)
        memcpy(world, asset->nodes[top->node->parent]->world, sizeof(mat4));
    else if (top->channels[WN_ASSET_PROPERTY_TRANSLATION]) /* its keys are where the file has them
                                                            */
        glm_translate(world, (vec3){(float)-asset->origin[0], (float)-asset->origin[1],
                                    (float)-asset->origin[2]});
    for (size_t i = length; i-- > 0;) {
        mat4 local;
        local_matrix(&chain[i], time, local);
        glm_mat4_mul(world, local, world);
    }
}

bool level_animation_bake(const wn_asset *asset, uint32_t node, demo_camera camera, demo_path *path,
                          demo_error *error) {
    size_t depth = 0;
    for (uint32_t above = node; above != WN_ASSET_NONE; above = asset->nodes[above]->parent)
        depth++;
    link *chain = calloc(depth + 1, sizeof *chain);
    if (!chain)
        return demo_fail(error, "out of memory for the camera's animation");
    size_t length = 1;
    double seconds = 0;
    for (size_t i = 0; i < depth; node = chain[i++].node->parent) {
        float own = find_channels(asset, node, &chain[i]);
        seconds = fmax(seconds, own);
        length = own > 0 ? i + 1 : length;
    }

    size_t steps = (size_t)fmin(ceil(seconds * DEMO_PATH_RATE), DEMO_PATH_MAX_POSES - 1);
    double rate = fmin(DEMO_PATH_RATE, (double)steps / seconds);
    bool baked = true;
    for (size_t i = 0; baked && depth > 0 && i <= steps; i++) {
        double time = fmin((double)i / rate, seconds);
        mat4 world;
        demo_camera moved = camera;
        world_matrix(asset, chain, length, (float)time, world);
        if (level_place_camera((const float *)world,
                               &moved)) /* scaled to nothing, it stays where it was */
            camera = moved;
        baked = demo_path_add(path, time, &camera, error);
    }
    free(chain);
    return baked;
}

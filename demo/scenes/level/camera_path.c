#include "scenes/level/camera_path.h"

#include <math.h>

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

static double last_own_key(const wn_asset *asset, uint32_t clip, uint32_t node) {
    bool found[WN_ASSET_PROPERTY_SCALE + 1] = {false};
    double seconds = 0;
    for (uint32_t i = 0; i < asset->clip_count; i++) {
        bool plays = i == clip || clip == WN_ASSET_ALL_CLIPS;
        for (uint32_t k = 0; plays && k < asset->clips[i]->channel_count; k++) {
            const wn_asset_channel *channel = asset->clips[i]->channels[k];
            if (channel->node != node || channel->property > WN_ASSET_PROPERTY_SCALE ||
                found[channel->property])
                continue;
            found[channel->property] = true;
            seconds = fmax(seconds, channel->times[channel->key_count - 1]);
        }
    }
    return seconds;
}

double level_last_key(const wn_asset *asset, uint32_t clip, uint32_t node) {
    double seconds = 0;
    for (; node != WN_ASSET_NONE; node = asset->nodes[node]->parent)
        seconds = fmax(seconds, last_own_key(asset, clip, node));
    return seconds;
}

bool level_camera_path(const wn_asset *asset, uint32_t clip, double seconds, uint32_t node,
                       demo_camera camera, demo_path *path, demo_error *error) {
    size_t steps = (size_t)fmin(ceil(seconds * DEMO_PATH_RATE), DEMO_PATH_MAX_POSES - 1);
    double rate = fmin(DEMO_PATH_RATE, (double)steps / seconds);
    for (size_t i = 0; i <= steps; i++) {
        double time = fmin((double)i / rate, seconds);
        float world[16];
        demo_camera moved = camera;
        DEMO_TRY(error, wn_asset_sample(asset, clip, time, 1, &node, world));
        if (level_place_camera(world, &moved)) /* scaled to nothing, it stays where it was */
            camera = moved;
        if (!demo_path_add(path, time, &camera, error))
            return false;
    }
    return true;
}

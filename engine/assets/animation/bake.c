/* Clips as evenly spaced poses. Each gets the fewest frames at which blending two neighbours stays
 * near the true pose, measured at the vertices that each joint moves. */
#include "assets/animation/animation.h"
#include "assets/animation/rig.h"
#include "assets/animation/tracks.h"
#include "assets/nodes.h"
#include "base/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_RATE = 240,         /* frames a second */
    MOST_FIRST_RATE = 60,    /* of the first attempt, which else goes by the closest keys */
    MOST_MATRICES = 2000000, /* at 48 bytes each they fit the least storage binding */
    MOST_BAKED_CLIPS = 30000,
    /* Nodes and tracks that are looked at for each matrix, as joints can lie a thousand deep. */
    VISITS_A_MATRIX = 2
};

static const double tolerance = 1.0 / 256; /* of the radius of the skin's meshes */
static const double shortest_clip = 0.001;

typedef struct skin_extent {
    wn_extent *joints; /* around all that each one moves, in its own space */
    double radius;
} skin_extent;

typedef struct job {
    wn_asset_baked_clip baked; /* without poses if they are not finite */
    uint32_t skin;
    bool coarse; /* it had no room for the frames that it needs */
} job;

typedef struct baking {
    wn_loader *loader;
    skin_extent *extents;
    job *jobs; /* by skin, and then by clip */
    uint32_t job_count;
    double frame_cost, second_cost; /* in matrices: of a frame of each job, and of 1 a second */
    double most_rate;
} baking;

/* ---- What is to be baked -------------------------------------------------------------------- */

static void enclose_box(wn_extent *outer, const wn_extent *inner, const float matrix[16]) {
    for (int corner = 0; !wn_extent_is_empty(inner) && corner < 8; corner++) {
        float point[3];
        for (int axis = 0; axis < 3; axis++) {
            point[axis] = corner >> axis & 1 ? inner->high[axis] : inner->low[axis];
        }
        wn_transform_point(matrix, point);
        wn_extent_enclose(outer, point);
    }
}

static wn_result measure_skins(baking *all) {
    wn_loader *loader = all->loader;
    WN_TRY(WN_NEW(&loader->task->scratch, all->extents, loader->asset->skin_count));
    for (uint32_t i = 0; i < loader->asset->mesh_count; i++) {
        const wn_draft_mesh *draft = &loader->meshes[i], *shape = &loader->meshes[draft->shape];
        if (draft->mesh.skin == WN_ASSET_NONE) {
            continue;
        }
        const wn_asset_skin *skin = &loader->skins[draft->mesh.skin];
        skin_extent *extent = &all->extents[draft->mesh.skin];
        if (!extent->joints) {
            WN_TRY(WN_NEW(&loader->task->scratch, extent->joints, skin->joint_count));
            for (size_t k = 0; k < skin->joint_count; k++) {
                extent->joints[k] = wn_empty_extent();
            }
        }
        for (size_t k = 0; k < shape->joint_count; k++) {
            enclose_box(&extent->joints[k], &shape->joint_boxes[k], skin->inverse_binds + 16 * k);
        }
        extent->radius = fmax(extent->radius, shape->bind_radius);
    }
    for (uint32_t i = 0; i < loader->whole->joint_instance_count; i++) {
        const wn_joint_instance *own = &loader->whole->joint_instances[i];
        const wn_asset_mesh *mesh = &loader->meshes[loader->instance_meshes[own->instance]].mesh;
        wn_extent box = wn_empty_extent();
        wn_extent_enclose(&box, mesh->box_min);
        wn_extent_enclose(&box, mesh->box_max);
        enclose_box(&all->extents[own->skin].joints[own->joint], &box, own->offset);
    }
    return WN_OK;
}

static wn_result add_joints(wn_rig *rig, const wn_asset_skin *skin, uint32_t **places) {
    WN_TRY(WN_NEW(rig->zone, *places, skin->joint_count));
    for (size_t i = 0; i < skin->joint_count; i++) {
        WN_TRY(wn_rig_add(rig, skin->joints[i], &(*places)[i]));
    }
    return WN_OK;
}

static int rising(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* The clip of each track of the rig's nodes, in order. */
static wn_result list_clips(const wn_rig *rig, uint32_t **clips, size_t *count) {
    for (uint32_t i = 0; i < rig->count; i++) {
        const wn_tracks tracks = wn_tracks_of(rig->whole, rig->nodes[i].node, WN_ASSET_ALL_CLIPS);
        for (const wn_track *track = tracks.first; track != tracks.end; track++) {
            WN_TRY(WN_GROW(rig->zone, *clips, *count + 1));
            (*clips)[(*count)++] = track->clip;
        }
    }
    if (*count > 0) {
        qsort(*clips, *count, sizeof **clips, rising);
    }
    return WN_OK;
}

/* Adds a job for each clip that moves the skin, while there is room for two frames of each. */
static wn_result plan_skin(baking *all, uint32_t index, wn_zone *scratch, bool *full) {
    wn_loader *loader = all->loader;
    const wn_asset_skin *skin = &loader->skins[index];
    wn_rig rig = {loader->whole, scratch, .clip = WN_ASSET_ALL_CLIPS};
    uint32_t *places, *clips = NULL;
    size_t count = 0;
    WN_TRY(add_joints(&rig, skin, &places));
    WN_TRY(list_clips(&rig, &clips, &count));
    const double cost = fmax((double)skin->joint_count, (double)rig.count / VISITS_A_MATRIX);
    all->frame_cost += (double)(rig.count + count) / VISITS_A_MATRIX / 2;
    *full = 2 * all->frame_cost > MOST_MATRICES;
    for (size_t i = 0; i < count && !*full; i++) {
        if (i > 0 && clips[i] == clips[i - 1]) {
            continue;
        }
        *full = 2 * (all->frame_cost + cost) > MOST_MATRICES || all->job_count == MOST_BAKED_CLIPS;
        if (!*full) {
            WN_TRY(WN_GROW(&loader->task->scratch, all->jobs, all->job_count + 1));
            all->jobs[all->job_count++] =
                (job){{sizeof(wn_asset_baked_clip), .clip = clips[i]}, .skin = index};
            all->frame_cost += cost;
            all->second_cost += cost * loader->clips[clips[i]].seconds;
        }
    }
    return WN_OK;
}

static wn_result plan(baking *all) {
    wn_loader *loader = all->loader;
    bool full = false;
    for (uint32_t i = 0; i < loader->asset->skin_count && !full; i++) {
        wn_zone scratch = {.heap = loader->kept->heap};
        const wn_result result =
            all->extents[i].joints ? plan_skin(all, i, &scratch, &full) : WN_OK;
        wn_zone_clear(&scratch);
        WN_TRY(result);
    }
    const double room = fmax(MOST_MATRICES - 2 * all->frame_cost, 0);
    all->most_rate = room < MOST_RATE * all->second_cost ? room / all->second_cost : MOST_RATE;
    return full
               ? wn_warn(loader,
                         "it has too many skins and clips for the limit of %d baked matrices in %d "
                         "clips, and the last are not baked",
                         MOST_MATRICES, MOST_BAKED_CLIPS)
               : WN_OK;
}

/* ---- One clip ------------------------------------------------------------------------------- */

typedef struct sampler {
    wn_rig rig;
    uint32_t *places; /* of the joints, in the rig */
    size_t joint_count;
    const wn_extent *boxes;
    double from_world[16], seconds;
} sampler;

static void pose_joint(sampler *from, size_t joint, double seconds, double pose[16]) {
    wn_matrix_multiply(from->from_world, wn_rig_world(&from->rig, from->places[joint], seconds),
                       pose);
}

/* False if a pose is huge or not finite. */
static bool fill_frames(sampler *from, uint32_t intervals, float *poses) {
    bool sound = true;
    for (uint32_t frame = 0; frame <= intervals; frame++) {
        const double seconds = from->seconds * (intervals ? (double)frame / intervals : 1);
        for (size_t joint = 0; joint < from->joint_count; joint++, poses += 16) {
            double pose[16];
            pose_joint(from, joint, seconds, pose);
            wn_matrix_narrow(pose, poses);
            for (int i = 0; i < 16; i++) {
                sound &= fabs(pose[i]) < 1e15;
            }
        }
    }
    return sound;
}

/* No point of the box is moved farther than this by the difference of two matrices. */
static double farthest_move(const double difference[16], const wn_extent *box) {
    double square = 0;
    for (int row = 0; row < 3; row++) {
        double center = difference[12 + row], reach = 0;
        for (int axis = 0; axis < 3; axis++) {
            const double low = box->low[axis], high = box->high[axis];
            center += difference[4 * axis + row] * (low + high) / 2;
            reach += fabs(difference[4 * axis + row]) * (high - low) / 2;
        }
        square += (fabs(center) + reach) * (fabs(center) + reach);
    }
    return sqrt(square);
}

/* A turn strays most half-way between two frames, and a spline's ease a fifth of the way. */
static double measure_error(sampler *from, uint32_t intervals, const float *poses) {
    const size_t pose_size = 16 * from->joint_count;
    double error = 0;
    for (size_t probe = 0; probe < (size_t)2 * intervals; probe++) {
        const size_t frame = probe / 2;
        const double share = probe % 2 ? 0.5 : 0.21;
        const double seconds = from->seconds * ((double)frame + share) / intervals;
        for (size_t joint = 0; joint < from->joint_count; joint++) {
            const float *before = poses + frame * pose_size + 16 * joint;
            double difference[16];
            if (wn_extent_is_empty(&from->boxes[joint])) {
                continue;
            }
            pose_joint(from, joint, seconds, difference);
            for (size_t i = 0; i < 16; i++) {
                difference[i] -= (1 - share) * before[i] + share * before[pose_size + i];
            }
            error = fmax(error, farthest_move(difference, &from->boxes[joint]));
        }
    }
    return error;
}

/* One for each gap between the closest keys, so that frames fall on keys that are evenly spaced. */
static double first_intervals(const sampler *from) {
    double gap = INFINITY;
    for (uint32_t i = 0; i < from->rig.count; i++) {
        const wn_tracks tracks =
            wn_tracks_of(from->rig.whole, from->rig.nodes[i].node, from->rig.clip);
        for (const wn_track *track = tracks.first; track != tracks.end; track++) {
            gap = fmin(gap, track->shortest_gap);
        }
    }
    const double rate = gap * MOST_RATE < 1 ? MOST_FIRST_RATE : 1 / gap;
    return fmax(round(from->seconds * rate), 1);
}

static wn_result bake_clip(wn_task *task, void *user, size_t index) {
    const baking *all = user;
    const wn_loader *loader = all->loader;
    job *own = &all->jobs[index];
    const wn_asset_skin *skin = &loader->skins[own->skin];
    const skin_extent *extent = &all->extents[own->skin];
    sampler from = {{loader->whole, &task->scratch, .clip = own->baked.clip},
                    .joint_count = skin->joint_count,
                    .boxes = extent->joints,
                    .seconds = loader->clips[own->baked.clip].seconds};
    wn_skin_from_world(loader, own->skin, from.from_world);
    WN_TRY(add_joints(&from.rig, skin, &from.places));

    const double most = floor(from.seconds * all->most_rate) + 1;
    const double first = fmin(first_intervals(&from), most), last = floor(most / first) * first;
    const double allowed = tolerance * extent->radius;
    double intervals = from.seconds < shortest_clip ? 0 : first;
    float *poses = NULL;
    for (;;) {
        const uint32_t count = (uint32_t)intervals;
        WN_TRY(WN_GROW(loader->kept, poses, 16 * skin->joint_count * (count + 1)));
        if (!fill_frames(&from, count, poses)) {
            wn_zone_free(loader->kept, poses);
            return WN_OK;
        }
        const double error = measure_error(&from, count, poses);
        if (error <= allowed || intervals == last) {
            own->coarse = error > allowed && all->most_rate < MOST_RATE;
            break;
        }
        /* A curve's error falls with the square of the step. A jump's stays, and takes the most. */
        intervals = fmin(ceil(intervals / first * sqrt(1.05 * error / allowed)) * first, last);
        WN_TRY(wn_task_advance(task, 0));
    }
    own->baked.frame_count = (uint32_t)intervals + 1;
    WN_TRIM(loader->kept, poses, 16 * skin->joint_count * own->baked.frame_count);
    own->baked.poses = poses;
    return wn_task_advance(task, 1);
}

static wn_result publish(const baking *all) {
    wn_loader *loader = all->loader;
    wn_asset_baked_clip *clips;
    const wn_asset_baked_clip **pointers;
    WN_TRY(WN_NEW(loader->kept, clips, all->job_count));
    WN_TRY(WN_NEW(loader->kept, pointers, all->job_count));
    for (const job *own = all->jobs; own != all->jobs + all->job_count; own++) {
        wn_asset_skin *skin = &loader->skins[own->skin];
        const char *name = loader->clips[own->baked.clip].name;
        if (!own->baked.poses) {
            WN_TRY(wn_warn(loader,
                           "clip %u ('%s') has a pose that is huge or not finite, and is not baked",
                           own->baked.clip, name));
            continue;
        }
        if (own->coarse) {
            WN_TRY(wn_warn(loader,
                           "its clips are too long for the limit of %d baked matrices, and have "
                           "only %.3g frames a second",
                           MOST_MATRICES, all->most_rate));
        }
        skin->baked_clips = skin->baked_clip_count++ ? skin->baked_clips : pointers;
        *clips = own->baked;
        *pointers++ = clips++;
    }
    return WN_OK;
}

wn_result wn_bake_clips(wn_loader *loader) {
    baking all = {.loader = loader};
    if (loader->asset->skin_count == 0 || loader->whole->track_count == 0) {
        return WN_OK;
    }
    WN_TRY(measure_skins(&all));
    WN_TRY(plan(&all));
    if (all.job_count == 0) {
        return WN_OK;
    }
    WN_TRY(wn_task_begin_step(loader->task, 0.99, all.job_count));
    WN_TRY(wn_task_spread(loader->task, all.job_count, bake_clip, &all));
    return publish(&all);
}

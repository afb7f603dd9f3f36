/* Where a clip puts a vertex, worked out from the file's channels alone. It carries points up the
 * hierarchy through quaternions, where the library multiplies matrices. */
#ifndef WINNOW_TESTS_ASSETS_TRUE_POSE_H
#define WINNOW_TESTS_ASSETS_TRUE_POSE_H

#include <winnow/assets.h>

enum { TRUE_POSE_NODES = 64 };

typedef struct true_pose {
    const wn_asset *asset;
    /* For each node, where its origin and its three unit points are in the world. */
    double frames[TRUE_POSE_NODES][4][3];
} true_pose;

/* `clip` may be WN_ASSET_NONE. */
void true_pose_at(const wn_asset *asset, uint32_t clip, double seconds, true_pose *pose);
void true_point(const true_pose *pose, uint32_t node, const double local[3], double world[3]);
/* Of a part that has a skin. */
void true_skinned(const true_pose *pose, uint32_t skin, const wn_asset_part *part, size_t vertex,
                  double world[3]);

/* Of 16 floats. */
void apply_matrix(const float *matrix, const float point[3], double result[3]);
double distance_between(const double a[3], const double b[3]);

/* The path of one of the sample files, until the next call; NULL if they are absent. */
const char *sample_path(const char *name);

#endif

/* What the animator keeps on the GPU, for both C and GLSL. It is one array of uvec4:
 *
 *     | header | clips | skins, by model index | states, by object index | frames |
 *
 * Every address is a place in that array. poses.glsl reads it without these names, which would
 * otherwise reach a host's shader. */
#ifndef WN_ANIMATION_LAYOUT_H
#define WN_ANIMATION_LAYOUT_H

#include "shaders/gpu/shared_types.h"

WN_STRUCT(wn_animation_header) {
    wn_uint seconds; /* the clock is their sum; this wraps around, since only differences count */
    float fraction;
    wn_uint unused[2];
    wn_uint skins, skin_count;
    wn_uint states, state_count;
};
WN_SIZE_IS(wn_animation_header, 32)

#define WN_LOOPS 0x80000000u

/* A frame has three rows for each joint: its skinning matrix. */
WN_STRUCT(wn_clip_record) {
    wn_uint frames;
    wn_uint last_frame; /* and WN_LOOPS */
    wn_uint generation; /* 0: there is no such clip */
    wn_uint skeleton;
    /* 1 / seconds as a sum. The first two have 12 bits each, so that products of them are exact. */
    float rate[3];
    float most_speed;
};
WN_SIZE_IS(wn_clip_record, 32)

#define WN_NO_TRUNK 0xFFFFFFFFu /* fades blend matrices linearly */

WN_STRUCT(wn_skin_record) {
    wn_uint rest_pose;   /* a frame; the next has the joints' bind matrices */
    wn_uint joint_count; /* 0: the model has no skin */
    wn_uint skeleton;
    wn_uint trunk; /* the joint that the whole model turns with in a fade, or WN_NO_TRUNK */
    /* The bounds. The sphere's centre is in the box. */
    float center[3], radius;
    float low[3];
    wn_uint host_place; /* for the host alone */
    float high[3];
    wn_uint unused;
};
WN_SIZE_IS(wn_skin_record, 64)

/* An object's state is a head and three tracks: the clip that it plays, and two that fade out.
 *
 *     head:   the object's generation, or 0; the start's seconds and fraction; the fade's seconds
 *     track:  clip, phase at the start, rate's fraction, rate's integer << 16 | weight at the start
 *
 * `clip` is WN_LOOPS | 15 bits of generation << 16 | index + 1, or 0 for none. A phase counts
 * 2^-32 cycles, and the signed parts of a rate add up to cycles a second. A loop's phase so wraps
 * around in integers, and is as fine after days as at first. */
#define WN_STATE_SIZE 64u

/* The plays of one launch. Each array is a first word and a stride, or 0 if not given. */
WN_STRUCT(wn_play_params) {
    wn_uvec2 plays, indices, gpu_count;
    wn_uint begin, count;
    wn_uint first_index, clip_count;
    wn_uint opened, page_objects; /* the scene's */
};
WN_SIZE_IS(wn_play_params, 48)

#define WN_NO_ATTACHMENT 0xFFFFFFFFu

WN_STRUCT(wn_attachment_record) {
    wn_vec4 offset[3]; /* rows */
    wn_uint object, generation;
    wn_uint parent, parent_generation;
    wn_uint joint;
    wn_uint parent_attachment; /* its place in the list, or WN_NO_ATTACHMENT */
    wn_uint unused[2];
};
WN_SIZE_IS(wn_attachment_record, 80)

WN_STRUCT(wn_follow_params) {
    wn_uint count;
    wn_uint double_precision;
    wn_uint opened, page_objects; /* the scene's */
    wn_uint first_word;           /* of a host's array that is written */
    wn_uint unused_0, unused_1, unused_2;
};
WN_SIZE_IS(wn_follow_params, 32)

/* What the kernel hands to wn_objects_update_gpu. */
WN_STRUCT(wn_followed) {
    wn_vec4 rows[3];
    float offset[3];
    wn_uint object;
};
WN_SIZE_IS(wn_followed, 64)

#endif

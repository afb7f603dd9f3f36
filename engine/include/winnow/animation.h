/* Skeletal animation for crowds. Clips are baked once onto the GPU. Each object has its own clip,
 * phase, speed and cross-fade, and plays from the animator's clock with no upload of its own and no
 * dispatch.
 *
 * Matrices are affine, 16 floats each, column-major. A pose has one for each joint, from the
 * joint's space to the model's: parents are already multiplied in. A matrix whose last row is not
 * 0, 0, 0, 1 is refused. Frames blend linearly. A cross-fade turns the model as a whole, and each
 * joint about its own place, so that parts keep their size. */
#ifndef WINNOW_ANIMATION_H
#define WINNOW_ANIMATION_H

#include <winnow/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wn_animator wn_animator;

/* Handles. An all-zero handle stands for none. */
typedef struct wn_skeleton {
    uint32_t index, generation;
} wn_skeleton;
typedef struct wn_clip {
    uint32_t index, generation;
} wn_clip;

/* The scene owns it. A renderer has its own: see wn_renderer_animator. All that it keeps on the GPU
 * must fit one storage binding, which is at least 128 MiB: 48 bytes for each joint of each frame,
 * and 64 for each object index up to the highest that was animated. A renderer's must fit a buffer
 * texture too. More is WN_ERROR_LIMIT. */
WN_API wn_result wn_animator_create(wn_scene *scene, wn_animator **animator);
/* It does nothing to a renderer's, which goes with the renderer. */
WN_API void wn_animator_destroy(wn_animator *animator);

/* The clock starts at 0, and may be set to any time, backwards too, within 68 years of every play.
 * What is played afterwards starts at this time. With a renderer, use wn_renderer_set_time. */
WN_API wn_result wn_animator_set_time(wn_animator *animator, double seconds);
/* Call once a frame, after the frame's changes and before wn_view_prepare; a renderer does so
 * itself. It sends the clock, and moves the attached objects. */
WN_API wn_result wn_animator_update(wn_animator *animator);
/* Gives back the room of destroyed clips and removed objects, and fits the models' bounds anew. */
WN_API wn_result wn_animator_trim(wn_animator *animator);

/* ---- Skeletons and clips -------------------------------------------------------------------- */

enum { WN_MAX_JOINTS = 65536 };

enum {
    /* Cross-fades blend matrices linearly, which is cheaper. That shrinks a joint that two poses
     * turn differently: by 8% at 45 degrees, by 29% at 90, and to nothing at 180. A skeleton
     * without `inverse_binds` always fades so, since nothing tells where its joints are. */
    WN_SKELETON_LINEAR_FADES = 1u << 0
};

typedef struct wn_skeleton_desc {
    size_t struct_size;
    /* For each joint, from the vertices' space to the joint's, as in glTF. By default the identity,
     * and then poses are the skinning matrices themselves. */
    const float *inverse_binds;
    /* What an object shows while it plays nothing. By default, the vertices as they are. */
    const float *rest_pose;
    uint32_t joint_count; /* 1 to WN_MAX_JOINTS */
    uint32_t flags;
} wn_skeleton_desc;

WN_API wn_result wn_skeleton_create(wn_animator *animator, const wn_skeleton_desc *desc,
                                    wn_skeleton *skeleton);
/* Destroys its clips too. WN_ERROR_ARGUMENT while a model still has it. */
WN_API wn_result wn_skeleton_destroy(wn_animator *animator, wn_skeleton skeleton);

enum {
    /* Without it, a clip holds its last frame, or backwards its first. No play has this bit. */
    WN_CLIP_LOOP = 1u << 16
};

typedef struct wn_clip_desc {
    size_t struct_size;
    wn_skeleton skeleton;
    /* `frame_count` poses, evenly spaced: the first at 0 and the last at `seconds`. So a loop's
     * last frame repeats its first. Blending shrinks a joint that turns far between two frames: by
     * 1% at 16 degrees. */
    const float *poses;
    uint32_t frame_count; /* 1 or more */
    uint32_t flags;
    double seconds; /* at least 0.001; any for a single frame */
} wn_clip_desc;

/* The bounds of the skeleton's models grow to hold it. An
 * animator has up to 65,535 clips, skeletons and objects with joints of their own, together. */
WN_API wn_result wn_clip_create(wn_animator *animator, const wn_clip_desc *desc, wn_clip *clip);
/* Objects that play it show the rest pose. */
WN_API wn_result wn_clip_destroy(wn_animator *animator, wn_clip clip);

/* ---- Skins ---------------------------------------------------------------------------------- */

/* The vertices of all of a model's levels. */
typedef struct wn_skin_desc {
    size_t struct_size;
    wn_skeleton skeleton;
    const float *positions; /* xyz */
    const uint16_t *joints; /* four a vertex; one whose weight is 0 may be any number */
    const float *weights;   /* four a vertex, none negative; all 0 for a vertex that never moves */
    size_t vertex_count;
    size_t stride; /* bytes between vertices in every array; 0 if each is packed */
} wn_skin_desc;

/* Gives a model its skeleton; wn_renderer_create_model_from_parts does so itself. From then on the
 * animator keeps the model's sphere and box around every pose that its objects can show: they grow
 * with each later clip, and with joints that a host gives. Its `min_pixels` change with the radius,
 * so that levels keep their distances. The skin outlasts wn_model_update, whose bounds it replaces
 * in the same way. A renderer's model needs its meshes from wn_renderer_mesh for this: those of
 * wn_renderer_create_model are rigid. */
WN_API wn_result wn_model_set_skin(wn_animator *animator, wn_model model, const wn_skin_desc *desc);

/* Each field is named as in wn_model_desc. */
typedef struct wn_skin_bounds {
    size_t struct_size;
    float center[3], radius;
    float box_min[3], box_max[3];
} wn_skin_bounds;

/* Around every pose of a model that has a skin. */
WN_API wn_result wn_model_read_skin_bounds(const wn_animator *animator, wn_model model,
                                           wn_skin_bounds *bounds);

/* ---- Playing -------------------------------------------------------------------------------- */

enum {
    /* An object that already plays this clip goes on from where it is, and takes only the speed.
     * So a kernel can state its wish in every frame. A clip that has ended does not start again. */
    WN_PLAY_KEEP = 1u << 0,
    /* Plays a looping clip as one that does not loop. With WN_PLAY_KEEP, it ends the loop. */
    WN_PLAY_ONCE = 1u << 1,
    /* Stands still, whatever the speed: at `phase`, or with WN_PLAY_KEEP where it is. A kernel
     * that works out a speed sets this when it comes to 0, which would mean 1. */
    WN_PLAY_PAUSED = 1u << 2
};

/* Six 32-bit words, from the CPU or from a kernel. */
typedef struct wn_play {
    wn_clip clip; /* none shows the rest pose */
    float phase;  /* where it starts: 0 at the first frame, 1 at the last */
    float speed;  /* default 1, as it was baked; below 0 runs backwards. See WN_PLAY_PAUSED. */
    /* Seconds of cross-fade from what the object shows now, which plays on meanwhile. Three clips
     * can show at once; a fourth takes the place of the faintest. An object's first play fades from
     * nothing, and so shows at once. */
    float fade;
    uint32_t flags;
} wn_play;

/* `plays` has one for each object. It applies to all of them or to none. Plays apply in call order,
 * and those of a frame share one dispatch. It refuses a clip of another skeleton than the object's
 * model has, so set the model first. An object whose model changes to another skeleton later, or
 * that gets such a clip from a kernel, shows the rest pose. */
WN_API wn_result wn_objects_play(wn_animator *animator, size_t count, const wn_object *objects,
                                 const wn_play *plays);

typedef struct wn_gpu_play_desc {
    size_t struct_size;
    wn_buffer plays;     /* wn_play */
    wn_buffer indices;   /* optional: uint32 object indices, none twice; default: first_index + i */
    wn_buffer gpu_count; /* optional: a uint32 that lowers `count` */
    uint32_t count;
    uint32_t first_index;
} wn_gpu_play_desc;

/* Takes plays that a host's kernel wrote, for added or reserved objects, in one dispatch. It skips
 * an index of no object, and a record with an unknown clip or flag, a negative fade or a number
 * that is not finite. A new generation of a reserved object plays nothing, so call this after the
 * wn_objects_update_gpu that makes it. */
WN_API wn_result wn_objects_play_gpu(wn_animator *animator, const wn_gpu_play_desc *desc);

/* Gives an object a pose of the host's own, for a hero or a ragdoll: `pose` has a matrix for each
 * joint of the skeleton, which must be its model's. It stands until the next, or until the object
 * plays a clip, which can fade from it. If the object played a clip until now, that fades out over
 * `fade` seconds. The bounds of the skeleton's models grow to hold the pose, and even after
 * wn_animator_trim hold the last one, until the object is removed. So move a ragdoll's object along
 * with it, and keep its joints near the model's origin. */
WN_API wn_result wn_object_set_joints(wn_animator *animator, wn_object object, wn_skeleton skeleton,
                                      const float *pose, float fade);

/* ---- Attachments ---------------------------------------------------------------------------- */

/* In place of a joint's number: the model's own space. For a model with no skin, 0 means the same.
 * Any other joint that a model lacks is refused. That cannot be known of a reserved object, or of a
 * later model, and there such a joint stands for the origin. */
enum { WN_JOINT_ORIGIN = WN_MAX_JOINTS };

typedef struct wn_attachment {
    wn_object object;
    wn_object parent; /* may be attached itself, or be reserved */
    uint32_t joint;   /* of the parent's skeleton, or WN_JOINT_ORIGIN */
    uint32_t reserved;
    float offset[16]; /* from the object's model to the joint's space; all zero: the identity */
} wn_attachment;

/* From the next wn_animator_update on, each object's transform is its parent's, times the joint's,
 * times the offset. That replaces its own, scale and all, and wn_objects_move has no effect on it.
 * It keeps its own layers, so hide or outline it along with its parent. The call applies to all or
 * to none, and refuses a cycle. An object that is detached, or whose parent is removed, stays where
 * it last was. A part that never leaves its joint is cheaper as vertices of the model, with all
 * their weight on that joint. */
WN_API wn_result wn_objects_attach(wn_animator *animator, size_t count,
                                   const wn_attachment *attachments);
/* It passes over objects that are not attached. */
WN_API wn_result wn_objects_detach(wn_animator *animator, size_t count, const wn_object *objects);

/* ---- Where joints are ----------------------------------------------------------------------- */

/* Each field is as in wn_attachment. */
typedef struct wn_joint {
    wn_object object; /* may be attached, or be reserved */
    uint32_t joint;
    uint32_t reserved;
    float offset[16];
} wn_joint;

/* An object's transform, times the joint's, times the offset. */
typedef struct wn_joint_transform {
    float axes[3][3]; /* x, y and z in the world, with their scale */
    float position[3];
    /* In a scene with double precision, add it to `position`, as WN_LIGHTS_SPLIT_POSITIONS does.
     * Otherwise it is 0. */
    float remainder[3];
    /* 0 for a reserved object of another generation. The rest is then NaN, which puts a light out.
     */
    uint32_t found;
} wn_joint_transform;

/* Writes a wn_joint_transform for each joint, packed, to a host's buffer: for wn_lights_update_gpu,
 * for a kernel, or to read back. It calls wn_animator_update first, so call it after the frame's
 * time, plays and moves. It takes one dispatch and 80 bytes of upload a joint, and does not wait
 * for the GPU. The first call compiles its kernel. */
WN_API wn_result wn_joints_locate(wn_animator *animator, size_t count, const wn_joint *joints,
                                  wn_buffer transforms);

/* ---- A host's own shaders ------------------------------------------------------------------- */

/* GLSL to put after wn_glsl's in a vertex shader. It lives as long as the animator.
 *
 *     mat4x3 wn_skin(uvec4 joints, vec4 weights, vec3 position);
 *
 * It takes the vertex at `position` to the model's space, and keeps it within the model's bounds.
 * Without the last argument, fades are as with WN_SKELETON_LINEAR_FADES.
 *
 * Weights must sum to 1, or all be 0, which gives the identity. So does a model with no skin. A
 * joint past the skeleton's last counts as the last. For a normal, use wn_normal(skin, n). */
WN_API const char *wn_animator_glsl(const wn_animator *animator);
/* Sets the one storage binding that it reads, and leaves it: 3, or 7 in a context whose
 * `first_binding` is below 4. Call it after wn_animator_update in every frame. */
WN_API wn_result wn_animator_bind(const wn_animator *animator);

#ifdef __cplusplus
}
#endif
#endif

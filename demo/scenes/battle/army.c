#include "scenes/battle/army.h"

#include <stddef.h>

#include <winnow/profiler.h>
#include <winnow/queries.h>

#include "app/program.h"
#include "embedded/demo/army.comp.h"

/* The kernel's uniforms. */
enum {
    AT_COUNTS,
    AT_MARCHES,
    AT_CLOCK,
    AT_MARCH_LENGTH,
    AT_STEP,
    AT_EYE,
    AT_GAZE,
    AT_ONE_CLIP,
    AT_SNAPSHOT,
    AT_MODEL_SCALE,
    AT_CHOSEN,
    AT_MODELS,
    AT_CLIPS = AT_MODELS + 2 * ARMY_FIGURES
};
enum { GROUP_SIZE = 64, MAX_LANES = 28, MAX_STEPS_A_FRAME = 3 };

static const float REGIMENT_GAP = 46;
static const float LONGEST_STEP = 0.5f;
static const double SECONDS_BETWEEN_SCANS = 0.5;
static const double SECONDS_BETWEEN_SNAPSHOTS = 0.25;

static GLuint gpu_array(size_t count, size_t size) {
    GLuint buffer;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, (GLsizeiptr)(count * size), NULL, 0);
    glClearNamedBufferData(buffer, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
    return buffer;
}

static bool create_buffers(battle_army *army, demo_error *error) {
    size_t records = army->unit_count + army->regiment_count;
    army->units = gpu_array(records, sizeof(army_unit));
    army->poses = gpu_array(records, sizeof(army_pose));
    army->nearest = gpu_array(army->unit_count, sizeof(uint32_t));
    army->sensors[0] = gpu_array(records, sizeof(vec4));
    army->sensors[1] = gpu_array(records, sizeof(vec4));
    army->cells = gpu_array(5 * records, sizeof(uint32_t));
    army->tally = gpu_array(1, sizeof(army_tally));

    const GLbitfield reading = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    glCreateBuffers(1, &army->tally_snapshot);
    glNamedBufferStorage(army->tally_snapshot, sizeof(army_tally), NULL, reading);
    army->mapped_tally =
        glMapNamedBufferRange(army->tally_snapshot, 0, sizeof(army_tally), reading);
    return (army->mapped_tally && glGetError() != GL_OUT_OF_MEMORY) ||
           demo_fail(error, "out of GPU memory for %u units", army->unit_count);
}

/* The front is about three times as wide as an army is deep, until it fills the battlefield. */
static void deploy(battle_army *army) {
    float pairs = ceilf((float)army->unit_count / (2 * ARMY_REGIMENT));
    float lanes = glm_min(ceilf(sqrtf(3 * pairs)), glm_min(pairs, MAX_LANES));
    float in_lane = ceilf(pairs / lanes);
    army->march_length = REGIMENT_GAP * glm_clamp(in_lane, 4, 9);

    glProgramUniform4ui(army->kernel, AT_COUNTS, army->unit_count, army->regiment_count,
                        (GLuint)lanes, (GLuint)in_lane);
    glProgramUniform1f(army->kernel, AT_MARCH_LENGTH, army->march_length);
}

static void give_parts(const battle_army *army, const army_cast *cast) {
    GLuint models[2 * ARMY_FIGURES];
    for (int i = 0; i < 2 * ARMY_FIGURES; i++)
        models[i] = cast->models[i / 2][i % 2].index;
    glProgramUniform1uiv(army->kernel, AT_MODELS, 2 * ARMY_FIGURES, models);
    glProgramUniform2uiv(army->kernel, AT_CLIPS, ARMY_FIGURES * ARMY_CLIPS,
                         (const GLuint *)cast->clips);
    glProgramUniform1f(army->kernel, AT_MODEL_SCALE, cast->scale);
    glProgramUniform1i(army->kernel, AT_ONE_CLIP, cast->has_one_clip);
}

bool army_create(battle_army *army, demo_app *app, const army_cast *cast, uint32_t units,
                 uint32_t standards) {
    *army = (battle_army){.unit_count = units, .regiment_count = standards};
    if (units == 0)
        return true;
    uint32_t objects = units + army->regiment_count;
    DEMO_TRY(&app->error, wn_objects_reserve_models(
                              app->scene, objects, (const wn_model *)cast->models,
                              sizeof cast->models / sizeof(wn_model), &army->first_object));
    app->objects += objects;
    if (cast->clips[0][0].generation != 0)
        DEMO_TRY(&app->error, wn_renderer_animator(app->renderer, &army->animator));
    return create_buffers(army, &app->error);
}

bool army_take_field(battle_army *army, demo_app *app, const wn_terrain *terrain,
                     const army_cast *cast) {
    if (army->unit_count == 0)
        return true;
    if (!demo_link_kernel(wn_terrain_glsl(terrain), demo_army_comp, &army->kernel, &app->error))
        return false;
    deploy(army);
    give_parts(army, cast);
    return true;
}

void army_destroy(battle_army *army) {
    const GLuint buffers[] = {army->units,      army->poses, army->nearest, army->sensors[0],
                              army->sensors[1], army->cells, army->tally,   army->tally_snapshot};
    glDeleteBuffers(sizeof buffers / sizeof *buffers, buffers);
    glDeleteProgram(army->kernel);
    glDeleteSync(army->tally_fence);
}

static wn_buffer field_of_units(const battle_army *army, size_t offset) {
    return (wn_buffer){army->units, sizeof(army_unit), offset};
}

static wn_buffer field_of_poses(const battle_army *army, size_t offset) {
    return (wn_buffer){army->poses, sizeof(army_pose), offset};
}

wn_buffer army_sounds(const battle_army *army) {
    return field_of_poses(army, offsetof(army_pose, signal));
}

wn_buffer army_sound_data(const battle_army *army) {
    return field_of_poses(army, offsetof(army_pose, sound));
}

wn_buffer army_standards(const battle_army *army) {
    return field_of_poses(army, army->unit_count * sizeof(army_pose) + offsetof(army_pose, signal));
}

/* Between scans a unit keeps to the enemy that it found. */
static wn_result find_enemies(battle_army *army, wn_context *context) {
    if (army->steps > 1 && army->seconds < army->scanned_at + SECONDS_BETWEEN_SCANS)
        return WN_OK;
    army->scanned_at = army->seconds;
    wn_buffer sensors = {army->sensors[army->steps % 2], sizeof(vec4), 0};
    wn_proximity_desc scan = {.struct_size = sizeof scan,
                              .sensors = sensors,
                              .units = sensors,
                              .sensor_masks = field_of_units(army, offsetof(army_unit, foe)),
                              .unit_masks = field_of_units(army, offsetof(army_unit, side)),
                              .nearest = {.name = army->nearest},
                              .sensor_count = army->unit_count,
                              .unit_count = army->unit_count,
                              .flags = WN_PROXIMITY_IGNORE_Y};
    return wn_proximity_scan(context, &scan);
}

static void run_kernel(battle_army *army, float step, const demo_camera *camera, bool snapshot) {
    army->seconds += step;
    float march_seconds = army->march_length / ARMY_MARCH_SPEED;
    double marches = army->seconds / march_seconds;
    const GLuint buffers[] = {army->units,
                              army->poses,
                              army->nearest,
                              army->sensors[army->steps % 2],
                              army->sensors[(army->steps + 1) % 2],
                              army->tally,
                              snapshot ? army->tally_snapshot : army->tally,
                              army->cells};
    glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, sizeof buffers / sizeof *buffers, buffers);

    glUseProgram(army->kernel);
    glUniform1ui(AT_MARCHES, (GLuint)marches + 1);
    glUniform4f(AT_CLOCK, (float)fmod(marches, 1), step, (float)fmod(army->seconds, 3600),
                march_seconds);
    glUniform1ui(AT_STEP, (GLuint)army->steps);
    army->steps += step > 0 || army->steps == 0;
    glUniform3fv(AT_EYE, 1, camera->position);
    glUniform3fv(AT_GAZE, 1, camera->forward);
    glUniform1i(AT_SNAPSHOT, snapshot);
    glDispatchCompute((army->unit_count + army->regiment_count - 1) / GROUP_SIZE + 1, 1, 1);
    if (snapshot) {
        glMemoryBarrier(GL_CLIENT_MAPPED_BUFFER_BARRIER_BIT);
        army->tally_fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    }
}

static wn_result move_objects(const battle_army *army, wn_scene *scene) {
    wn_gpu_update_desc update = {
        .struct_size = sizeof update,
        .transforms = field_of_poses(army, offsetof(army_pose, position_and_scale)),
        .layers = field_of_units(army, offsetof(army_unit, layers)),
        .models = field_of_units(army, offsetof(army_unit, model)),
        .generations = field_of_units(army, offsetof(army_unit, generation)),
        .count = army->unit_count + army->regiment_count,
        .first_index = army->first_object,
        .format = WN_TRANSFORM_COMPACT};
    return wn_objects_update_gpu(scene, &update);
}

static wn_result play_clips(const battle_army *army) {
    wn_gpu_play_desc play = {.struct_size = sizeof play,
                             .plays = field_of_poses(army, offsetof(army_pose, clip_index)),
                             .count = army->unit_count + army->regiment_count,
                             .first_index = army->first_object};
    return army->animator ? wn_objects_play_gpu(army->animator, &play) : WN_OK;
}

static void collect_snapshot(battle_army *army) {
    if (!army->tally_fence ||
        glClientWaitSync(army->tally_fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0) == GL_TIMEOUT_EXPIRED)
        return;
    army->losses = *army->mapped_tally;
    glDeleteSync(army->tally_fence);
    army->tally_fence = NULL;
}

static bool snapshot_is_due(battle_army *army, double time) {
    if (army->tally_fence || fabs(time - army->snapshot_at) < SECONDS_BETWEEN_SNAPSHOTS)
        return false;
    army->snapshot_at = time;
    return true;
}

bool army_choose(battle_army *army, wn_object object) {
    uint32_t record = object.index - army->first_object;
    glProgramUniform2ui(army->kernel, AT_CHOSEN, record, object.generation);
    army->has_new_choice = true;
    return object.generation != 0 && record < army->unit_count + army->regiment_count;
}

army_tally army_read_losses(const battle_army *army) {
    army_tally losses = {0};
    if (army->tally) {
        glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
        glGetNamedBufferSubData(army->tally, 0, sizeof losses, &losses);
    }
    return losses;
}

/* A slow frame at high speed takes longer steps, not ever more of them. The first needs no barrier:
 * the library issued one before it read the last frame's poses. */
static bool simulate(battle_army *army, demo_app *app, const wn_terrain *terrain, float seconds) {
    int steps = (int)glm_clamp(ceilf(seconds / LONGEST_STEP), 1, MAX_STEPS_A_FRAME);
    for (int step = 0; step < steps; step++) {
        if (step > 0)
            glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
        if (army->steps > 0)
            DEMO_TRY(&app->error, find_enemies(army, app->context));
        DEMO_TRY(&app->error, wn_terrain_bind(terrain));
        run_kernel(army, seconds / (float)steps, &app->camera,
                   step == steps - 1 && snapshot_is_due(army, app->time));
    }
    return true;
}

bool army_advance(battle_army *army, demo_app *app, const wn_terrain *terrain, float seconds) {
    collect_snapshot(army);
    if (army->unit_count == 0)
        return true;
    if (seconds == 0 && army->steps > 0 && !army->has_new_choice)
        return demo_check(&app->error, wn_renderer_set_time(app->renderer, army->seconds));
    army->has_new_choice = false;
    DEMO_TRY(&app->error, wn_profiler_begin(app->context, "simulation"));
    if (!simulate(army, app, terrain, seconds))
        return false;
    DEMO_TRY(&app->error, wn_profiler_end(app->context));
    DEMO_TRY(&app->error, wn_renderer_set_time(app->renderer, army->seconds));
    DEMO_TRY(&app->error, move_objects(army, app->scene));
    return demo_check(&app->error, play_clips(army));
}

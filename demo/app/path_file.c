#include "app/path_file.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cJSON.h>

#include "app/json_file.h"
#include "common/system.h"
#include "common/text_files.h"

/* A pose is its time, its position, its forward direction and its up. */
enum { VERSION = 1, POSE_NUMBERS = 10, MAX_BYTES = 64 << 20, LONGEST_SECONDS = 24 * 3600 };
static const char FORMAT[] = "winnow-path";

static const char *level_name(const demo_path_setting *setting) {
    return setting->level ? demo_file_name(setting->level) : "";
}

/* ---- Writing -------------------------------------------------------------------------------- */

/* The nine digits that give the float back, and not the seventeen of its double. */
static double shortened(float value) {
    char digits[32];
    (void)snprintf(digits, sizeof digits, "%.9g", (double)value);
    return strtod(digits, NULL);
}

static bool add_lens(cJSON *root, const demo_camera *lens) {
    return (lens->half_height > 0
                ? cJSON_AddNumberToObject(root, "half_height", shortened(lens->half_height))
                : cJSON_AddNumberToObject(root, "vertical_fov", shortened(lens->fov))) &&
           cJSON_AddNumberToObject(root, "near", shortened(lens->near_plane)) &&
           (isinf(lens->far_plane) ||
            cJSON_AddNumberToObject(root, "far", shortened(lens->far_plane)));
}

static bool add_poses(cJSON *root, const demo_path *path, const double origin[3]) {
    cJSON *poses = cJSON_AddArrayToObject(root, "poses");
    for (size_t i = 0; i < path->count; i++) {
        const demo_pose *pose = &path->poses[i];
        double numbers[POSE_NUMBERS] = {round(1e6 * pose->time) / 1e6};
        for (int axis = 0; axis < 3; axis++) {
            numbers[1 + axis] = origin[axis] + shortened(pose->position[axis]);
            numbers[4 + axis] = shortened(pose->forward[axis]);
            numbers[7 + axis] = shortened(pose->up[axis]);
        }
        if (!cJSON_AddItemToArray(poses, cJSON_CreateDoubleArray(numbers, POSE_NUMBERS)))
            return false;
    }
    return true;
}

bool demo_path_save(const demo_path *path, const demo_path_setting *setting, const char *file,
                    demo_error *error) {
    cJSON *root = cJSON_CreateObject();
    bool whole = cJSON_AddStringToObject(root, "format", FORMAT) &&
                 cJSON_AddNumberToObject(root, "version", VERSION) &&
                 cJSON_AddStringToObject(root, "scene", setting->scene) &&
                 (!setting->level || cJSON_AddStringToObject(root, "level", level_name(setting))) &&
                 add_lens(root, &path->lens) && add_poses(root, path, setting->origin);
    bool written = demo_write_json(file, whole ? root : NULL, error);
    cJSON_Delete(root);
    return written;
}

/* ---- Reading -------------------------------------------------------------------------------- */

/* NaN if it is something else, or too large for a float. */
static double number_of(const cJSON *item) {
    bool fits = cJSON_IsNumber(item) && fabs(item->valuedouble) <= (double)FLT_MAX;
    return fits ? item->valuedouble : (double)NAN;
}

static float number_or(const cJSON *root, const char *key, float absent) {
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(root, key);
    return member ? (float)number_of(member) : absent;
}

static const char *text_of(const cJSON *root, const char *key) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(root, key));
    return text ? text : "";
}

static bool check_heading(const cJSON *root, const demo_path_setting *setting, const char *file,
                          demo_error *error) {
    float version = number_or(root, "version", NAN);
    const char *scene = text_of(root, "scene");
    const char *level = text_of(root, "level");
    if (strcmp(text_of(root, "format"), FORMAT) != 0 || !(version >= 1))
        return demo_fail(error, "%s is not a path that winnow-demo recorded", file);
    if (version > VERSION)
        return demo_fail(error, "%s is a path of version %g, and this Winnow reads up to %d", file,
                         (double)version, VERSION);
    if (!setting->level && level[0])
        return demo_fail(error, "%s was recorded in %s: give that with --level", file, level);
    if (strcmp(scene, setting->scene) != 0)
        return demo_fail(error, "%s was recorded in the scene '%s', not in '%s'", file, scene,
                         setting->scene);
    if (level[0] && strcmp(level, level_name(setting)) != 0)
        demo_warn("%s was recorded in %s, not in %s", file, level, level_name(setting));
    return true;
}

/* These two return what is wrong, or NULL. */

static const char *read_lens(const cJSON *root, demo_camera *lens) {
    *lens = (demo_camera){.fov = number_or(root, "vertical_fov", 0),
                          .half_height = number_or(root, "half_height", 0),
                          .near_plane = number_or(root, "near", NAN),
                          .far_plane = number_or(root, "far", INFINITY)};
    bool perspective = lens->half_height == 0;
    if (perspective ? !(lens->fov > 0 && lens->fov < GLM_PIf)
                    : !(lens->half_height > 0 && lens->fov == 0))
        return "it needs a \"vertical_fov\" between 0 and pi radians, or a \"half_height\" above 0";
    if (!(lens->near_plane < lens->far_plane) || (perspective && lens->near_plane <= 0))
        return "\"near\" must be a number below \"far\", and in perspective above 0";
    return perspective || isfinite(lens->far_plane) ? NULL
                                                    : "with \"half_height\" it needs \"far\"";
}

static const char *read_pose(const cJSON *list, const double origin[3], double *time,
                             demo_camera *camera) {
    double numbers[POSE_NUMBERS];
    if (!cJSON_IsArray(list) || cJSON_GetArraySize(list) != POSE_NUMBERS)
        return "is not a list of ten numbers";
    for (int i = 0; i < POSE_NUMBERS; i++) {
        numbers[i] = number_of(cJSON_GetArrayItem(list, i));
        if (isnan(numbers[i]))
            return "has something that is not a number, or is too large";
    }
    *time = numbers[0];
    for (int axis = 0; axis < 3; axis++) {
        camera->position[axis] = (float)(numbers[1 + axis] - origin[axis]);
        camera->forward[axis] = (float)numbers[4 + axis];
        camera->up[axis] = (float)numbers[7 + axis];
    }
    if (!isnormal(glm_vec3_norm2(camera->forward)) || !isnormal(glm_vec3_norm2(camera->up)))
        return "has no direction";
    glm_vec3_normalize(camera->forward);
    glm_vec3_normalize(camera->up);
    return NULL;
}

/* Times count from the first pose's, so the start of a recording can be deleted. */
static bool read_poses(const cJSON *root, const double origin[3], const char *file, demo_path *path,
                       demo_error *error) {
    demo_camera camera;
    const char *fault = read_lens(root, &camera);
    if (fault)
        return demo_fail(error, "%s: %s", file, fault);
    const cJSON *poses = cJSON_GetObjectItemCaseSensitive(root, "poses");
    if (!cJSON_IsArray(poses) || !poses->child)
        return demo_fail(error, "%s has no \"poses\"", file);

    double start = 0;
    for (const cJSON *pose = poses->child; pose; pose = pose->next) {
        double time = 0;
        fault = read_pose(pose, origin, &time, &camera);
        start = path->count == 0 ? time : start;
        if (!fault && time - start < demo_path_seconds(path))
            fault = "is earlier than the one before it";
        if (!fault && time - start > LONGEST_SECONDS)
            fault = "is over a day after the first, and times are in seconds";
        if (fault)
            return demo_fail(error, "%s: pose %zu %s", file, path->count + 1, fault);
        demo_error cause;
        if (!demo_path_add(path, time - start, &camera, &cause))
            return demo_fail(error, "%s: %s", file, cause.text);
    }
    return true;
}

bool demo_path_parse(demo_path *path, const demo_path_setting *setting, const char *text,
                     size_t size, const char *file, demo_error *error) {
    const char *end = text;
    cJSON *root = cJSON_ParseWithLengthOpts(text, size + 1, &end, true);
    *path = (demo_path){0};
    bool parsed = root ? check_heading(root, setting, file, error) &&
                             read_poses(root, setting->origin, file, path, error)
                       : demo_fail(error, "%s is not a path: its JSON breaks on line %zu", file,
                                   demo_line_of(text, end));
    cJSON_Delete(root);
    if (!parsed)
        demo_path_free(path);
    return parsed;
}

bool demo_path_load(demo_path *path, const demo_path_setting *setting, const char *file,
                    demo_error *error) {
    char *text = NULL;
    size_t size = 0;
    *path = (demo_path){0};
    bool loaded = demo_read_text(file, MAX_BYTES, &text, &size, error) &&
                  demo_path_parse(path, setting, text, size, file, error);
    free(text);
    return loaded;
}

#include "level/pictures.h"

#include <math.h>
#include <stdlib.h>

#include <stb_image_write.h>

#include "report/json.h"
#include "report/text.h"

enum { JPEG_QUALITY = 88, MAP_WIDTH = 960, MAP_HEIGHT = 720 };
static const float MAP_MARGIN = 1.12f;
static const float LEAST_SURROUNDINGS = 40; /* metres around the path, in a level that has them */

/* ---- Storing -------------------------------------------------------------------------------- */

static void append_bytes(void *text, void *bytes, int size) {
    text_add(text, bytes, (size_t)size);
}

static void append_base64(bench_text *out, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t bits = 0;
        char group[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i < 3; i++)
            bits = bits << 8 | (at + i < size ? bytes[at + i] : 0);
        for (size_t i = 0; i < 4 && at + i <= size; i++)
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        text_add(out, group, sizeof group);
    }
}

/* The frame that was drawn last. A picture whose colours are read against a legend is exact. */
static bool store_picture(const bench_pilot *pilot, cJSON *entry, const char *key, bool exact) {
    const int width = (int)pilot->app->settings.size[0];
    const int height = (int)pilot->app->settings.size[1];
    uint8_t *rgb = malloc((size_t)width * (size_t)height * 3);
    bench_text file = {0};
    bench_text url = {0};
    if (rgb)
        demo_app_read_pixels(pilot->app, rgb);
    bool stored =
        rgb &&
        (exact ? stbi_write_png_to_func(append_bytes, &file, width, height, 3, rgb, 0)
               : stbi_write_jpg_to_func(append_bytes, &file, width, height, 3, rgb, JPEG_QUALITY));
    text_print(&url, "data:image/%s;base64,", exact ? "png" : "jpeg");
    append_base64(&url, (const uint8_t *)file.bytes, file.size);
    stored =
        stored && !file.failed && !url.failed && cJSON_AddStringToObject(entry, key, url.bytes);
    text_free(&file);
    text_free(&url);
    free(rgb);
    return stored || bench_fail(pilot->b, "out of memory for a picture");
}

/* ---- The worst frame ------------------------------------------------------------------------ */

bool pictures_state_worst_frame(const bench_pilot *pilot) {
    size_t count = 0;
    const double *ms = bench_judged_ms(pilot->b, &count);
    const uint32_t worst = pilot_worst_frame(pilot);
    cJSON *entry = cJSON_AddObjectToObject(bench_result(pilot->b), "worst_frame");
    json_set_number(entry, "index", worst);
    json_set_number(entry, "seconds", pilot_seconds(pilot, worst));
    json_set_number(entry, "ms", ms[worst]);

    bench_progress(pilot->b, "drawing the worst frame", 0, 0);
    if (!pilot_settle(pilot, worst) || !pilot_play(pilot, worst) ||
        !store_picture(pilot, entry, "picture", false))
        return false;
    demo_app_switch(pilot->app, "overdraw", true);
    bool stored = pilot_play(pilot, worst) && store_picture(pilot, entry, "overdraw", true);
    demo_app_switch(pilot->app, "overdraw", false);
    return stored;
}

/* ---- The map -------------------------------------------------------------------------------- */

/* Straight down, with -Z at the top. It shows the path and the level, but of a vast level only what
 * lies around the path. */
static demo_camera frame_map(const demo_contents *contents, const demo_camera *path, size_t count) {
    vec3 box[2];
    vec3 level[2] = {{0}};
    glm_aabb_invalidate(box);
    for (size_t i = 0; i < count; i++) {
        glm_vec3_minv(box[0], (float *)path[i].position, box[0]);
        glm_vec3_maxv(box[1], (float *)path[i].position, box[1]);
    }
    const float around = fmaxf(2 * glm_aabb_size(box), LEAST_SURROUNDINGS);
    for (int axis = 0; axis < 3; axis++) {
        const float reach = axis == 1 ? INFINITY : around;
        level[0][axis] = fmaxf(contents->core[0][axis], box[0][axis] - reach);
        level[1][axis] = fminf(contents->core[1][axis], box[1][axis] + reach);
    }
    glm_aabb_merge(box, level, box);

    const float half_height =
        MAP_MARGIN / 2 *
        fmaxf(box[1][2] - box[0][2], (box[1][0] - box[0][0]) * MAP_HEIGHT / MAP_WIDTH);
    const float clear = glm_aabb_size(box) / 100;
    return (demo_camera){.position = {(box[0][0] + box[1][0]) / 2, contents->core[1][1] + clear,
                                      (box[0][2] + box[1][2]) / 2},
                         .forward = {0, -1, 0},
                         .up = {0, 0, -1},
                         .half_height = fmaxf(half_height, clear),
                         .far_plane = contents->core[1][1] - contents->box[0][1] + 2 * clear};
}

static void place_on_map(const demo_camera *map, const demo_camera *camera, double pixel[2]) {
    const double scale = MAP_HEIGHT / (2 * (double)map->half_height);
    pixel[0] = MAP_WIDTH / 2.0 + scale * (double)(camera->position[0] - map->position[0]);
    pixel[1] = MAP_HEIGHT / 2.0 + scale * (double)(camera->position[2] - map->position[2]);
}

/* Where most of the path lies under a roof, this is the height at which to cut the level, as a
 * floor plan does. Otherwise it is infinite. */
static float height_of_cut(const bench_pilot *pilot, const demo_camera *path) {
    const demo_camera *map = &pilot->app->camera;
    float highest = -INFINITY;
    uint32_t covered = 0;
    for (uint32_t i = 0; i < pilot->frames; i++) {
        double pixel[2];
        place_on_map(map, &path[i], pixel);
        const float depth = demo_app_read_depth(pilot->app, (uint32_t)pixel[0], (uint32_t)pixel[1]);
        if (depth > 0 && map->position[1] - (1 - depth) * map->far_plane > path[i].position[1]) {
            highest = fmaxf(highest, path[i].position[1]);
            covered++;
        }
    }
    return 3 * covered > pilot->frames ? highest : INFINITY;
}

static bool draw_map(const bench_pilot *pilot, const demo_camera *path) {
    demo_app *app = pilot->app;
    app->camera = frame_map(&app->contents, path, pilot->frames);
    app->ends_fades = true;
    demo_app_switch(app, "shadows", false); /* a roof that is cut away would still cast its own */
    if (!demo_app_set_samples(app, 1) || !demo_app_resize(app, MAP_WIDTH, MAP_HEIGHT) ||
        !demo_app_draw_still(app))
        return pilot_failed(pilot);
    const float cut = app->camera.position[1] - height_of_cut(pilot, path);
    app->camera.near_plane = cut > 0 && cut < app->camera.far_plane ? cut : 0;
    return demo_app_draw_still(app) || pilot_failed(pilot);
}

bool pictures_state_map(const bench_pilot *pilot) {
    bench *b = pilot->b;
    const size_t count = pilot->frames;
    demo_camera *path = bench_alloc(b, count, sizeof *path);
    double *x = bench_alloc(b, 3 * count, sizeof *x);
    if (!path || !x)
        return false;
    for (uint32_t i = 0; i < count; i++)
        path[i] = demo_app_camera_at(pilot->app, pilot_seconds(pilot, i));
    bench_progress(b, "drawing the map", 0, 0);
    cJSON *entry = cJSON_AddObjectToObject(bench_result(b), "map");
    if (!draw_map(pilot, path) || !store_picture(pilot, entry, "picture", false))
        return false;

    const demo_camera *map = &pilot->app->camera;
    double *y = x + count;
    double *heading = y + count;
    cJSON *jumps = cJSON_AddArrayToObject(entry, "jumps");
    for (uint32_t i = 0; i < count; i++) {
        double pixel[2];
        if (jumps && pilot_jumps_to(pilot, i))
            cJSON_AddItemToArray(jumps, cJSON_CreateNumber(i));
        place_on_map(map, &path[i], pixel);
        x[i] = pixel[0];
        y[i] = pixel[1];
        heading[i] = atan2f(path[i].forward[0], -path[i].forward[2]);
    }
    json_set_number(entry, "width", MAP_WIDTH);
    json_set_number(entry, "height", MAP_HEIGHT);
    json_set_number(entry, "metres", 2 * (double)map->half_height * MAP_WIDTH / MAP_HEIGHT);
    json_set_numbers(entry, "x", x, count);
    json_set_numbers(entry, "y", y, count);
    json_set_numbers(entry, "heading", heading, count);
    return true;
}

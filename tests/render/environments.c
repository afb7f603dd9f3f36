/* Environment maps, as background and as light. */
#include "render/suites.h"

enum { WIDTH = 64, HEIGHT = 32 };

static float panorama[HEIGHT][WIDTH][3];
static const wn_environment_desc picture_desc = {sizeof picture_desc, panorama[0][0], WIDTH,
                                                 HEIGHT};

static void direction_of(int x, int y, vec3 direction) {
    const float turn = ((float)x + 0.5f) / WIDTH * 2 * GLM_PIf - GLM_PIf,
                down = ((float)y + 0.5f) / HEIGHT * GLM_PIf;
    glm_vec3_copy((vec3){sinf(down) * sinf(turn), cosf(down), -sinf(down) * cosf(turn)}, direction);
}

/* Red, green and blue are 1 where x, y and z are above 0. */
static void surround_with_octants(void) {
    for (int i = 0; i < WIDTH * HEIGHT * 3; i++) {
        vec3 direction;
        direction_of(i / 3 % WIDTH, i / 3 / WIDTH, direction);
        panorama[i / 3 / WIDTH][i / 3 % WIDTH][i % 3] = direction[i % 3] > 0;
    }
    assert_ok(wn_environment_create(studio.renderer, &picture_desc, &studio.sky.environment));
}

static void background_is_the_picture_turned_and_scaled(void **state) {
    (void)state;
    surround_with_octants();
    const picture ahead = shoot();
    assert_pixel(ahead, 20, 20, 0, 0, 0);
    assert_pixel(ahead, 76, 20, 1, 0, 0);
    assert_pixel(ahead, 76, 76, 1, 1, 0);

    /* A quarter turn brings the picture's +x to -z, and its +z to +x. */
    studio.sky.environment_rotation = GLM_PI_2f;
    studio.sky.environment_intensity = 0.5f;
    const picture turned = shoot();
    assert_pixel(turned, 20, 20, 0.5, 0, 0);
    assert_pixel(turned, 76, 76, 0.5, 0.5, 0.5);
}

static picture face(float x, float y, float z, wn_material_desc desc) {
    mat4 transform;
    look(x, y, z, 0, 0, 0);
    glm_mat4_inv(studio.view, transform);
    glm_translate_z(transform, -1);
    const wn_object object = place(model_of(studio.square, material(desc)), transform);
    const picture seen = shoot();
    assert_ok(wn_objects_set_layers(studio.scene, 1, &object, 0));
    return seen;
}

/* A soft lamp of a colour that changes across it, against the sum over every pixel. */
static void matt_surface_gathers_the_hemisphere_that_it_faces(void **state) {
    (void)state;
    vec3 normals[] = {{0, 1, 0}, {0.6f, 0.48f, 0.64f}, {-0.8f, 0, 0.6f}, {0.6f, -0.8f, 0}};
    double sums[4][3] = {{0}};
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        vec3 to;
        direction_of(i % WIDTH, i / WIDTH, to);
        float *pixel = panorama[i / WIDTH][i % WIDTH];
        const float glow = 0.3f + 0.3f * to[0] + 0.2f * to[1] - 0.3f * to[2];
        glm_vec3_copy((vec3){glow * glow + 0.2f, 2 * to[0] * to[0],
                             1 + 0.4f * to[1] * to[2] - 0.7f * to[1] * to[1] * to[1] * to[1]},
                      pixel);
        for (int n = 0; n < 12; n++) {
            sums[n / 3][n % 3] += pixel[n % 3] * fmaxf(glm_vec3_dot(to, normals[n / 3]), 0) *
                                  hypotf(to[0], to[2]) * 2 * GLM_PI / (WIDTH * HEIGHT);
        }
    }
    assert_ok(wn_environment_create(studio.renderer, &picture_desc, &studio.sky.environment));
    for (int n = 0; n < 4; n++) {
        const picture seen =
            face(normals[n][0], normals[n][1], normals[n][2], (wn_material_desc){0});
        check_pixel(&seen, MIDDLE, MIDDLE, sums[n], __FILE__, __LINE__);
    }
}

/* The share of GGX's reflection that comes from above the horizon, for a normal along +z. */
static double share_from_above(double roughness, int row) {
    vec3 to_eye = {0, (float)(MIDDLE - row) - 0.5f, MIDDLE};
    glm_vec3_normalize(to_eye);
    double sums[2] = {0}, square = pow(roughness, 4);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        vec3 light, halfway;
        direction_of(i % WIDTH, i / WIDTH, light);
        glm_vec3_add(light, to_eye, halfway);
        glm_vec3_normalize(halfway);
        const double spread = pow(halfway[2] * halfway[2] * (square - 1) + 1, 2);
        sums[light[1] > 0] += fmaxf(light[2], 0) * hypotf(light[0], light[2]) / spread;
    }
    return sums[1] / (sums[0] + sums[1]);
}

static void reflection_blurs_with_roughness_and_zero_takes_a_flag(void **state) {
    (void)state;
    surround_with_octants();
    const wn_material_desc mirror = {.metallic = 1, .flags = WN_MATERIAL_ZERO_ROUGHNESS};
    const picture seen = face(0, 0, 1, mirror);
    assert_pixel(seen, 76, 76, 1, 1, 1);
    assert_pixel(seen, 20, 76, 0, 1, 1);
    assert_pixel(seen, 76, MIDDLE + 3, 1, 1, 1);
    assert_pixel(seen, 76, MIDDLE - 4, 1, 0, 1);
    for (int tenths = 4; tenths <= 6; tenths++) {
        const float roughness = (float)tenths / 10;
        const picture rough =
            face(0, 0, 1, (wn_material_desc){.metallic = 1, .roughness = roughness});
        for (int row = MIDDLE - 16; row <= MIDDLE + 16; row += 8) {
            const double share = share_from_above(roughness, row);
            assert_in_range(rough.pixels[row][MIDDLE][1], srgb_of(share - 0.08),
                            srgb_of(share + 0.08));
        }
    }
    const picture unset = face(0, 0, 1, (wn_material_desc){.metallic = 1});
    assert_in_range(unset.pixels[MIDDLE + 16][MIDDLE][1], srgb_of(0.45), srgb_of(0.7));
}

static void fog_fades_to_the_picture_behind(void **state) {
    (void)state;
    surround_with_octants();
    studio.sky.fog_density = 1;
    const picture alone = shoot();
    put(studio.square, material((wn_material_desc){0}), 0, 0, -50, 40);
    const picture with_wall = shoot();
    assert_int_equal(listed(), 1);
    assert_int_equal(count_differences(&alone, &with_wall, 8), 0);
}

static void bad_environments_are_refused_and_memory_comes_back(void **state) {
    (void)state;
    const uint64_t before = renderer_stats().texture_bytes;
    surround_with_octants();
    assert_true(renderer_stats().texture_bytes > before);
    assert_ok(wn_environment_destroy(studio.renderer, studio.sky.environment));
    assert_int_equal(renderer_stats().texture_bytes, before);
    assert_fails(wn_renderer_draw(studio.renderer, &studio.camera, &studio.frame),
                 WN_ERROR_STALE_HANDLE, "sky->environment was destroyed");

    wn_environment made;
    panorama[3][5][1] = NAN;
    assert_fails(wn_environment_create(studio.renderer, &picture_desc, &made), WN_ERROR_ARGUMENT,
                 "5, 3");
    panorama[3][5][1] = 0;
    const wn_environment_desc huge = {sizeof huge, panorama[0][0], 1u << 20, 1};
    assert_fails(wn_environment_create(studio.renderer, &huge, &made), WN_ERROR_LIMIT, "side");
}

static void sun_above_a_half_float_keeps_its_light_on_rough_metal(void **state) {
    (void)state;
    enum { FINE = 1024 };
    static float sky[FINE / 2][FINE][3];
    int seen[2];
    for (int wide = 0; wide < 2; wide++) { /* behind the camera, and with the same light in all */
        const int side = wide ? 8 : 1;
        for (int i = 0; i < side * side; i++) {
            sky[FINE / 4 + i / side][i % side][0] = 2e5f / (float)(side * side);
        }
        const wn_environment_desc desc = {sizeof desc, sky[0][0], FINE, FINE / 2};
        assert_ok(wn_environment_create(studio.renderer, &desc, &studio.sky.environment));
        seen[wide] = face(0, 0, 1, (wn_material_desc){.color = {0.1f, 0, 0, 1}, .metallic = 1})
                         .pixels[MIDDLE][MIDDLE][0];
    }
    assert_in_range(seen[1], 50, 240);
    assert_in_range(seen[0], seen[1] - 8, seen[1] + 8);
}

static void small_sun_is_mirrored_alike_from_any_height(void **state) {
    (void)state;
    enum { FINE = 512 };
    static float sky[FINE / 2][FINE][3];
    int seen[2];
    for (int high = 0; high < 2; high++) {
        /* The sun is behind the camera, at the horizon or 80 degrees up. */
        const float angle = high ? glm_rad(80) : 0;
        vec3 sun = {0, sinf(angle), cosf(angle)};
        for (int i = 0; i < FINE * FINE / 2; i++) {
            const int row = i / FINE;
            const float turn = ((float)(i % FINE) + 0.5f) / FINE * 2 * GLM_PIf - GLM_PIf,
                        down = ((float)row + 0.5f) / FINE * 2 * GLM_PIf;
            vec3 direction = {sinf(down) * sinf(turn), cosf(down), -sinf(down) * cosf(turn)};
            sky[row][i % FINE][0] = 100 * expf(1500 * (glm_vec3_dot(direction, sun) - 1));
        }
        const wn_environment_desc desc = {sizeof desc, sky[0][0], FINE, FINE / 2};
        assert_ok(wn_environment_create(studio.renderer, &desc, &studio.sky.environment));
        const picture lit =
            face(0, sun[1], sun[2], (wn_material_desc){.metallic = 1, .roughness = 0.5f});
        seen[high] = lit.pixels[MIDDLE][MIDDLE][0];
    }
    assert_in_range(seen[0], 100, 254);
    assert_in_range(seen[1], seen[0] - 8, seen[0] + 8);
}

int run_environment_tests(void) {
    const struct CMUnitTest tests[] = {
        fresh_studio_test(background_is_the_picture_turned_and_scaled),
        fresh_studio_test(matt_surface_gathers_the_hemisphere_that_it_faces),
        fresh_studio_test(reflection_blurs_with_roughness_and_zero_takes_a_flag),
        fresh_studio_test(fog_fades_to_the_picture_behind),
        fresh_studio_test(bad_environments_are_refused_and_memory_comes_back),
        fresh_studio_test(small_sun_is_mirrored_alike_from_any_height),
        fresh_studio_test(sun_above_a_half_float_keeps_its_light_on_rough_metal),
    };
    return cmocka_run_group_tests_name("environments", tests, NULL, NULL);
}

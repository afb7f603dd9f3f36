#include "demo/scratch.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/files.h"
#include "common/mesh_builder.h"
#include "common/noise.h"
#include "common/options.h"
#include "common/pictures.h"
#include "common/system.h"
#include "common/text_files.h"

typedef struct parsed {
    int status; /* -1 if the program would go on */
    uint32_t count, size[2];
    double number;
    bool flag;
    const char *operand;
} parsed;

static parsed parse(char *first, char *second) {
    parsed result = {0};
    const demo_option options[] = {
        {"count", DEMO_OPTION_COUNT, &result.count, "N", "", 1, 5e6},
        {"size", DEMO_OPTION_SIZE, result.size, "WxH", "", 1, 4096},
        {"number", DEMO_OPTION_NUMBER, &result.number, "X", "", 0.5, 10},
        {"flag", DEMO_OPTION_FLAG, &result.flag, NULL, "", 0, 0},
    };
    demo_command command = {"test", "", "", NULL, options, 4, &result.operand, 1, 0};
    if (demo_parse_command(&command, second ? 3 : 2, (char *[]){"test", first, second},
                           &result.status))
        result.status = -1;
    return result;
}

static void options_are_read_as_people_write_them(void **state) {
    (void)state;
    char *half_a_million[] = {"500000", "500,000", "500_000", "500k", "500K"};
    for (int i = 0; i < 5; i++)
        assert_int_equal(parse("--count", half_a_million[i]).count, 500000);
    assert_int_equal(parse("--count=5M", NULL).count, 5000000);
    assert_int_equal(parse("--size", "640X360").size[1], 360);
    assert_true(parse("--number", "2.5").number == 2.5);
    assert_true(parse("file", "--flag").flag);
    assert_string_equal(parse("--", "--flag").operand, "--flag");
}

static void wrong_calls_exit_with_2(void **state) {
    (void)state;
    char *calls[][2] = {{"--count", "0"},    {"--count", "-5"},      {"--count", "1,5k"},
                        {"--count", "12x"},  {"--count", "5000001"}, {"--count", "4294967297"},
                        {"--count", NULL},   {"--count", "--flag"},  {"--size", "640"},
                        {"--size", "640x0"}, {"--size", "1x2x3"},    {"--number", "nan"},
                        {"--number", "2,5"}, {"--flag=1", NULL},     {"--coun", "1"},
                        {"-count", "1"},     {"one", "two"}};
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++)
        assert_int_equal(parse(calls[i][0], calls[i][1]).status, 2);
}

static void assert_file_holds(const char *path, const char *expected) {
    char *text = scratch_read(path);
    assert_string_equal(text, expected);
    free(text);
}

static void failed_write_leaves_the_older_file_whole(void **state) {
    (void)state;
    scratch_write("kept.txt", "old");
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max});
    demo_error error;
    bool written = demo_write_file("kept.txt", "much longer", 11, &error);
    setrlimit(RLIMIT_FSIZE, &before);

    assert_false(written);
    assert_non_null(strstr(error.text, "cannot write kept.txt"));
    assert_file_holds("kept.txt", "old");
    glob_t drafts;
    assert_int_equal(glob("kept.txt?*", 0, NULL, &drafts), GLOB_NOMATCH);
}

static void write_goes_through_a_link(void **state) {
    (void)state;
    scratch_write("target.txt", "old");
    assert_int_equal(symlink("target.txt", "link.txt"), 0);
    scratch_write("link.txt", "new");
    assert_file_holds("target.txt", "new");
}

static void write_obeys_and_keeps_the_older_permissions(void **state) {
    (void)state;
    struct stat status;
    scratch_write("private.txt", "old");
    assert_int_equal(chmod("private.txt", 0600), 0);
    scratch_write("private.txt", "new");
    assert_int_equal(stat("private.txt", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);

    demo_error error;
    assert_int_equal(chmod("private.txt", 0400), 0);
    assert_int_equal(demo_write_file("private.txt", "", 0, &error), geteuid() == 0);
}

static void paths_are_told_apart_and_temporary_files_are_new(void **state) {
    (void)state;
    uint64_t size = 0;
    scratch_write("five", "12345");
    assert_int_equal(demo_file_kind_of("five", &size), DEMO_KIND_FILE);
    assert_int_equal(size, 5);
    assert_int_equal(demo_file_kind_of("./", NULL), DEMO_KIND_FOLDER);
    assert_int_equal(demo_file_kind_of("/dev/null", NULL), DEMO_KIND_STREAM);
    assert_int_equal(demo_file_kind_of("six", NULL), DEMO_KIND_MISSING);
    assert_string_equal(demo_file_name("a/b.c/d.glb"), "d.glb");

    char paths[2][DEMO_PATH_SIZE];
    for (int i = 0; i < 2; i++)
        assert_int_equal(demo_create_temporary_file(paths[i]), 0);
    assert_string_not_equal(paths[0], paths[1]);
    for (int i = 0; i < 2; i++)
        assert_int_equal(remove(paths[i]), 0);
}

static void a_printed_line_is_one_line_whatever_the_users_text(void **state) {
    (void)state;
    FILE *file = fopen("line", "wb");
    demo_print_line(file, "Saved %s",
                    "st\xc3\xa4"
                    "dte\n\x1b[2J.png");
    assert_int_equal(fclose(file), 0);
    assert_file_holds("line", "Saved st\xc3\xa4"
                              "dte  [2J.png\n");
}

static void text_is_read_in_each_encoding(void **state) {
    (void)state;
    const struct {
        const char *bytes;
        size_t size;
    } files[] = {{"a\xc3\xa9\xf0\x9f\x8c\xb2", 7},
                 {"\xef\xbb\xbf\x61\xc3\xa9\xf0\x9f\x8c\xb2", 10},
                 {"\xff\xfe\x61\0\xe9\0\x3c\xd8\x32\xdf", 10},
                 {"\xfe\xff\0\x61\0\xe9\xd8\x3c\xdf\x32", 10}};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        demo_error error;
        char *text;
        size_t size;
        assert_true(demo_write_file("text", files[i].bytes, files[i].size, &error));
        assert_true(demo_read_text("text", files[i].size, &text, &size, &error));
        assert_string_equal(text, files[0].bytes);
        assert_int_equal(size, files[0].size);
        free(text);
    }
}

static void pictures_keep_16_bits_and_are_refused_by_their_header(void **state) {
    (void)state;
    char png[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\2\0\0\0\1\x10\0\0\0\0\x81\xd9\xfc\x15"
                 "\0\0\0\x10IDAT\x78\1\1\5\0\xfa\xff\0\x12\x34\x12\x35"
                 "\x01\x42\x00\x8e\x91\x7b\xd4\xd8"
                 "\0\0\0\0IEND\xae\x42\x60\x82";
    demo_picture picture;
    demo_error error;
    assert_true(demo_picture_decode(png, sizeof png, "p", DEMO_PIXELS_GREY16, &picture, &error));
    assert_memory_equal(picture.pixels, ((uint16_t[]){0x1234, 0x1235}), 4);
    demo_picture_free(&picture);

    assert_false(demo_picture_decode(png, 45, "p", DEMO_PIXELS_GREY16, &picture, &error));
    assert_non_null(strstr(error.text, "p is damaged"));
    png[17] = png[21] = 1;
    assert_false(demo_picture_decode(png, sizeof png, "p", DEMO_PIXELS_RGBA8, &picture, &error));
    assert_string_equal(error.text, "p is 65538x65537 pixels; the limit is 16384 a side");
}

static void bad_paths_and_large_files_are_refused(void **state) {
    (void)state;
    demo_error error;
    char *bytes;
    size_t size;
    assert_false(demo_check_writable("no/such/folder.png", &error));
    assert_false(demo_check_writable(".", &error));
    assert_true(demo_check_writable("fine.png", &error));
    assert_int_equal(access("fine.png", F_OK), -1);
    scratch_write("five.txt", "12345");
    assert_false(demo_read_file("five.txt", 4, &bytes, &size, &error));
    assert_non_null(strstr(error.text, "larger than the limit"));
    assert_false(demo_read_file(".", 1 << 20, &bytes, &size, &error));
}

/* Right only for a closed mesh whose faces all wind outward. Frees the mesh. */
static float volume_of(demo_mesh *mesh) {
    float volume = 0;
    for (uint32_t i = 0; i < mesh->index_count; i += 3) {
        vec3 across;
        glm_vec3_cross(mesh->vertices[mesh->indices[i + 1]].position,
                       mesh->vertices[mesh->indices[i + 2]].position, across);
        volume += glm_vec3_dot(mesh->vertices[mesh->indices[i]].position, across) / 6;
    }
    demo_mesh_free(mesh);
    return volume;
}

static void solids_are_closed_and_face_outward(void **state) {
    (void)state;
    demo_mesh mesh = {0};
    demo_mesh_box(&mesh, (vec3){1, 1, 1}, (vec3){3, 4, 5}, DEMO_FACES_ALL, 0);
    assert_float_equal(volume_of(&mesh), 24, 1e-3);
    demo_mesh_roof(&mesh, (vec3){1, 0, 1}, (vec3){3, 3, 5}, 0, 0);
    assert_float_equal(volume_of(&mesh), 12, 1e-3);
    const demo_ring pyramid[] = {{0, 0, 0}, {1, 0, 0}, {0, 3, 0}};
    demo_mesh_lathe(&mesh, (vec3){1, 2, 3}, pyramid, 3, 4, false);
    assert_float_equal(volume_of(&mesh), 2, 1e-3);
    demo_mesh_blob(&mesh, &(demo_blob){.center = {1, 2, 3}, .radii = {1, 2, 3}, .subdivisions = 4});
    assert_int_equal(mesh.index_count, 3 * 2048);
    assert_float_equal(volume_of(&mesh), 8 * GLM_PIf, 0.2);
}

static void noise_is_continuous_and_in_range(void **state) {
    (void)state;
    demo_random random = {1};
    float least = 0;
    float most = 0;
    for (int i = 0; i < 2000; i++) {
        float x = roundf(demo_random_between(&random, -20, 20));
        float y = demo_random_between(&random, -20, 20);
        assert_float_equal(demo_noise3(x - 1e-3f, y, x, 7), demo_noise3(x, y, x - 1e-3f, 7), 1e-3);
        least = fminf(least, demo_fractal2(x, y, 3, 7));
        most = fmaxf(most, demo_fractal2(x, y, 3, 7));
    }
    assert_true(least >= -1 && least < -0.5f && most > 0.5f && most <= 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_are_read_as_people_write_them),
        cmocka_unit_test(wrong_calls_exit_with_2),
        cmocka_unit_test(failed_write_leaves_the_older_file_whole),
        cmocka_unit_test(write_goes_through_a_link),
        cmocka_unit_test(write_obeys_and_keeps_the_older_permissions),
        cmocka_unit_test(paths_are_told_apart_and_temporary_files_are_new),
        cmocka_unit_test(a_printed_line_is_one_line_whatever_the_users_text),
        cmocka_unit_test(text_is_read_in_each_encoding),
        cmocka_unit_test(pictures_keep_16_bits_and_are_refused_by_their_header),
        cmocka_unit_test(bad_paths_and_large_files_are_refused),
        cmocka_unit_test(solids_are_closed_and_face_outward),
        cmocka_unit_test(noise_is_continuous_and_in_range),
    };
    return cmocka_run_group_tests(tests, scratch_open, scratch_close);
}

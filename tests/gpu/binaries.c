/* Program binaries in the host's folder. */
#define _DEFAULT_SOURCE

#include "gpu/launches.h"

#include "gpu/binary_file.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PATH_SIZE = 256, SAMPLE_SIZE = 58 };

static char folder[PATH_SIZE / 2], file[PATH_SIZE];
static wn_heap heap;

static int syncs;

int fsync(int fd) {
    (void)fd;
    syncs++;
    return 0;
}

static int make_folder(void **state) {
    (void)state;
    (void)snprintf(folder, sizeof folder, "%s/winnow-programs-XXXXXX", P_tmpdir);
    return mkdtemp(folder) ? 0 : -1;
}

/* Leaves the path of the last in `file`. */
static size_t count_files(void) {
    glob_t found = {0};
    (void)snprintf(file, sizeof file, "%s/*", folder);
    const size_t count = glob(file, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    if (count > 0) {
        (void)snprintf(file, sizeof file, "%s", found.gl_pathv[count - 1]);
    }
    globfree(&found);
    return count;
}

static int remove_folder(void **state) {
    while (count_files() > 0 && remove(file) == 0) {
    }
    return fixture_end_test(state) | rmdir(folder);
}

/* One run of a program. Returns whether the kernel was loaded; otherwise it was compiled. */
static bool run_in(const char *place, const wn_kernel *kernel, wn_variant variant,
                   uint32_t result) {
    fixture_push(&(fixture_desc){.context.program_folder = place});
    wn_context *context = fixture_context();
    if (!context->binaries) {
        print_message("this driver has no program binaries\n");
        skip();
    }
    wn_launch launch = launch_of_126();
    launch.kernel = kernel;
    launch.variant = variant;
    assert_int_equal(result_of(&launch), result);
    wn_context_stats stats = {.struct_size = sizeof stats};
    assert_ok(wn_context_read_stats(context, &stats));
    assert_int_equal(stats.programs_compiled + stats.programs_loaded, 1);
    fixture_pop();
    return stats.programs_loaded == 1;
}

static bool run_loads(void) {
    return run_in(folder, &difference, 0, 126);
}

static void assert_file_is_replaced(void) {
    assert_false(run_loads());
    assert_true(run_loads());
    assert_int_equal(count_files(), 1);
}

static void later_run_loads_each_variant_that_an_earlier_compiled(void **state) {
    (void)state;
    assert_false(run_loads());
    assert_false(run_in(folder, &difference, WN_WITH(FADE), 1126));
    assert_true(run_loads());
    assert_true(run_in(folder, &difference, WN_WITH(FADE), 1126));
    assert_int_equal(count_files(), 2);
}

static void binary_of_another_source_is_replaced(void **state) {
    (void)state;
    char text[8192];
    (void)snprintf(text, sizeof text, "%s", difference.text);
    strstr(text, "scale * (first - second);")[strlen("scale * (first ")] = '+';
    wn_kernel older = difference;
    older.text = text;
    assert_false(run_in(folder, &older, 0, 3 * (50 + 8)));
    assert_file_is_replaced();
}

static void relative_folder_stays_where_it_was_when_the_context_was_made(void **state) {
    (void)state;
    assert_false(run_loads());
    char home[4096];
    assert_non_null(getcwd(home, sizeof home));
    assert_int_equal(chdir(folder), 0);
    fixture_push(&(fixture_desc){.context.program_folder = "."});
    assert_int_equal(chdir(home), 0);
    wn_launch launch = launch_of_126();
    launch.kernel = &difference;
    launch.variant = WN_WITH(FADE);
    assert_int_equal(result_of(&launch), 1126);
    assert_int_equal(count_files(), 2);
}

static void saving_a_binary_syncs_nothing(void **state) {
    (void)state;
    syncs = 0;
    assert_file_is_replaced();
    assert_int_equal(syncs, 0);
}

static void only_a_hosts_text_gets_a_file_of_its_own(void **state) {
    (void)state;
    fixture_push(&(fixture_desc){.context.program_folder = folder});
    wn_context *context = fixture_context();
    if (!context->binaries) {
        skip();
    }
    const wn_insert inserts[] = {{"ours", "// old", true},
                                 {"ours", "// new", true},
                                 {"theirs", "// one", false},
                                 {"theirs", "// two", false}};
    const size_t files[] = {1, 1, 2, 3};
    for (size_t i = 0; i < WN_COUNT_OF(inserts); i++) {
        const wn_program_desc desc = {.compute = {&difference, {inserts[i]}}};
        wn_program program;
        assert_ok(wn_program_create(context, &desc, &program));
        wn_program_destroy(context, &program);
        assert_int_equal(context->stats.programs_compiled, i + 1);
        assert_int_equal(count_files(), files[i]);
    }
}

static void binary_that_the_driver_cannot_use_is_replaced(void **state) {
    (void)state;
    assert_file_is_replaced();
    for (int change = 0; change < 3; change++) {
        wn_binary binary;
        assert_ok(wn_binary_read(&heap, file, &binary));
        binary.driver += change == 0;
        binary.format += change == 1;
        memset(binary.bytes, 0, change == 2 ? binary.size : 0);
        assert_ok(wn_binary_write(file, &binary));
        wn_free(&heap, binary.bytes, binary.size);
        assert_file_is_replaced();
    }
    assert_int_equal(truncate(file, 100), 0);
    assert_file_is_replaced();
}

static void folder_that_cannot_be_written_is_no_failure(void **state) {
    (void)state;
    assert_file_is_replaced();
    assert_false(run_in(file, &difference, 0, 126)); /* a file is no folder */
    assert_int_equal(remove(file), 0);
    assert_false(run_in(file, &difference, 0, 126)); /* nor is nothing */

    assert_int_equal(mkdir(file, 0700), 0); /* in the binary's way */
    assert_false(run_loads());
    assert_int_equal(count_files(), 1);
}

static void read_sample(const char *path, unsigned char bytes[SAMPLE_SIZE + 1]) {
    FILE *stream = fopen(path, "rb");
    assert_non_null(stream);
    assert_int_equal(fread(bytes, 1, SAMPLE_SIZE + 1, stream), SAMPLE_SIZE);
    assert_int_equal(fclose(stream), 0);
}

static const unsigned char frozen[SAMPLE_SIZE] = {
#include "version-1.wnpb.inc"
};

static void write_file(const unsigned char *bytes, size_t size) {
    FILE *stream = fopen(file, "wb");
    assert_non_null(stream);
    assert_int_equal(fwrite(bytes, 1, size, stream), size);
    assert_int_equal(fclose(stream), 0);
}

static void version_1_is_read_and_written_as_it_was_frozen(void **state) {
    (void)state;
    wn_binary binary;
    (void)snprintf(file, sizeof file, "%s/frozen", folder);
    write_file(frozen, sizeof frozen);
    assert_ok(wn_binary_read(&heap, file, &binary));
    assert_int_equal(binary.driver, 0x0102030405060708);
    assert_int_equal(binary.source, 0x1112131415161718);
    assert_int_equal(binary.format, 0x875F);
    assert_int_equal(binary.size, 18);
    assert_memory_equal(binary.bytes, "not a real program", 18);

    unsigned char written[SAMPLE_SIZE + 1];
    (void)snprintf(file, sizeof file, "%s/copy", folder);
    assert_ok(wn_binary_write(file, &binary));
    wn_free(&heap, binary.bytes, binary.size);
    read_sample(file, written);
    assert_memory_equal(frozen, written, SAMPLE_SIZE);
}

static void assert_is_refused(const unsigned char *bytes, size_t size) {
    write_file(bytes, size);
    assert_fails(wn_binary_read(&heap, file, &(wn_binary){0}), WN_ERROR_FILE, "damaged.wnpb");
    assert_int_equal(heap.bytes, 0);
}

static void any_changed_bit_or_length_is_noticed(void **state) {
    (void)state;
    unsigned char bytes[SAMPLE_SIZE + 1] = {0};
    memcpy(bytes, frozen, sizeof frozen);
    (void)snprintf(file, sizeof file, "%s/damaged.wnpb", folder);
    for (size_t at = 0; at < SAMPLE_SIZE; at++) {
        assert_is_refused(bytes, at);
        for (unsigned bit = 1; bit < 256; bit *= 2) {
            bytes[at] ^= (unsigned char)bit;
            assert_is_refused(bytes, SAMPLE_SIZE);
            bytes[at] ^= (unsigned char)bit;
        }
    }
    assert_is_refused(bytes, SAMPLE_SIZE + 1);
}

#define in_a_folder(test) cmocka_unit_test_setup_teardown(test, make_folder, remove_folder)

int run_binary_tests(void) {
    const struct CMUnitTest tests[] = {
        in_a_folder(later_run_loads_each_variant_that_an_earlier_compiled),
        in_a_folder(binary_of_another_source_is_replaced),
        in_a_folder(relative_folder_stays_where_it_was_when_the_context_was_made),
        in_a_folder(saving_a_binary_syncs_nothing),
        in_a_folder(only_a_hosts_text_gets_a_file_of_its_own),
        in_a_folder(binary_that_the_driver_cannot_use_is_replaced),
        in_a_folder(folder_that_cannot_be_written_is_no_failure),
        in_a_folder(version_1_is_read_and_written_as_it_was_frozen),
        in_a_folder(any_changed_bit_or_length_is_noticed),
    };
    return cmocka_run_group_tests_name("program binaries", tests, NULL, NULL);
}

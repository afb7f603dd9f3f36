#include "app/debug_log.h"

#include "support/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/device.h"

static char printed[1 << 15];

static void say(GLenum type, const char *text) {
    glDebugMessageInsert(GL_DEBUG_SOURCE_APPLICATION, type, 1, GL_DEBUG_SEVERITY_LOW, -1, text);
}

/* Leaves in `printed` what a log makes of the speaker's messages. */
static void listen_to(void (*speaker)(void)) {
    headless gl;
    assert_null(headless_open(&gl, true));
    FILE *file = tmpfile();
    assert_non_null(file);
    int terminal = dup(STDERR_FILENO);
    dup2(fileno(file), STDERR_FILENO);
    debug_log *log = debug_log_start();
    speaker();
    debug_log_end(log);
    dup2(terminal, STDERR_FILENO);
    close(terminal);
    rewind(file);
    printed[fread(printed, 1, sizeof printed - 1, file)] = '\0';
    (void)fclose(file);
    headless_close(&gl);
}

static void repeat(void) {
    say(GL_DEBUG_TYPE_PERFORMANCE, "buffer 7 at 0x1f moved");
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, "a scope");
    say(GL_DEBUG_TYPE_PERFORMANCE, "buffer 7 at 0x1f stalled\n\033[2J");
    glPopDebugGroup();
    say(GL_DEBUG_TYPE_PERFORMANCE, "buffer 120 at 0xc0 moved");
    say(GL_DEBUG_TYPE_PERFORMANCE, "buffer 7 at 0x1f moved");
}

static void repeats_are_counted_whatever_their_numbers(void **state) {
    (void)state;
    listen_to(repeat);
    assert_string_equal(printed, "driver: performance: buffer 7 at 0x1f moved\n"
                                 "driver: performance: buffer 7 at 0x1f stalled  [2J\n"
                                 "driver: 3 times: buffer 7 at 0x1f moved\n"
                                 "driver: messages in all: 4\n");
}

static void chatter_and_err(void) {
    for (int i = 0; i < 130; i++)
        say(GL_DEBUG_TYPE_OTHER, (const char[]){(char)('a' + i / 26), (char)('a' + i % 26), '\0'});
    glEnable(GL_NONE);
}

static void chatter_does_not_crowd_out_an_error(void **state) {
    (void)state;
    listen_to(chatter_and_err);
    assert_non_null(strstr(printed, "driver: error: "));
    assert_non_null(strstr(printed, "driver: 30 more are left out\n"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(repeats_are_counted_whatever_their_numbers),
        cmocka_unit_test(chatter_does_not_crowd_out_an_error),
    };
    device_choice choice;
    demo_error error;
    if (!device_choose(getenv("WINNOW_DEVICE"), &choice, &error))
        return EXIT_FAILURE;
    return cmocka_run_group_tests(tests, NULL, NULL);
}

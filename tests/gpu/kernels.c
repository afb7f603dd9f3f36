/* Launches and the program cache. */
#include "gpu/launches.h"

#include "gpu/shader_log.h"

#include <string.h>

static void buffers_reach_their_blocks_by_name(void **state) {
    (void)state;
    for (int checked = 0; checked < 2; checked++) {
        fixture_push(&(fixture_desc){.checks_bounds = checked});
        const wn_launch launch = launch_of_126();
        assert_int_equal(result_of(&launch), 126);
        fixture_pop();
    }
}

static void launch_that_lacks_a_buffer_fails_by_name(void **state) {
    (void)state;
    const wn_launch whole = launch_of_126();
    assert_ok(launch_in_a_call(&whole));
    (void)strict_take_counts(fixture_strict());

    wn_launch missing = whole, empty = whole, without_params = whole;
    missing.buffers[3].name = "wn_Secondary";
    empty.buffers[1].range.size = 0;
    without_params.params = NULL;
    assert_fails(launch_in_a_call(&missing), WN_ERROR_ARGUMENT,
                 "difference.comp is launched without a buffer for wn_Second");
    assert_fails(launch_in_a_call(&empty), WN_ERROR_ARGUMENT, "buffer for wn_First");
    assert_fails(launch_in_a_call(&without_params), WN_ERROR_ARGUMENT, "block at binding 0");
    assert_int_equal(strict_take_counts(fixture_strict()).dispatches, 0);
}

static void only_switches_that_a_kernel_tests_make_a_variant(void **state) {
    (void)state;
    fixture_push(NULL);
    wn_context *context = fixture_context();
    assert_ok(wn_kernel_compile(context, &difference, 0));
    wn_launch launch = launch_of_126();
    launch.variant = WN_WITH(PAGED);
    assert_int_equal(result_of(&launch), 126);
    assert_int_equal(context->stats.programs_compiled, 1);
    launch.variant |= WN_WITH(FADE);
    assert_int_equal(result_of(&launch), 1126);
    assert_int_equal(context->stats.programs_compiled, 2);
}

static void blocks_in_the_hosts_text_are_the_hosts_to_bind(void **state) {
    (void)state;
    fixture_push(NULL);
    wn_context *context = fixture_context();
    const char *text = "layout(std430, binding = 3) readonly buffer Sec { uint stored; };\n"
                       "layout(std140, binding = 1) uniform Par { uint given; };\n"
                       "#define ADDED (stored + given)";
    wn_program program;
    assert_ok(wn_program_create(
        context, &(wn_program_desc){.compute = {&difference, {{"host", text}}}}, &program));
    strict_ignore(fixture_strict(), STRICT_STATE);
    context->gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, 3, buffer_create(&(uint32_t){2000}, 4));
    context->gl.BindBufferBase(GL_UNIFORM_BUFFER, 1, buffer_create((uint32_t[4]){30000}, 16));
    wn_launch launch = launch_of_126();
    launch.program = &program;
    assert_int_equal(result_of(&launch), 32126);
    wn_program_destroy(context, &program);
}

static wn_result compile_with(const char *text) {
    const wn_program_desc desc = {
        .compute = {&difference, {{"first", "// two\n// lines"}, {"second", text}}}};
    return wn_program_get(fixture_context(), &desc, NULL);
}

static void programs_that_differ_only_in_an_insert_are_kept_apart(void **state) {
    (void)state;
    static const char *const texts[] = {"#define ADDED 1u", "#define ADDED 2u", "#define ADDED 3u"};
    const uint64_t before = fixture_context()->stats.programs_compiled;
    for (size_t i = 0; i < 2 * WN_COUNT_OF(texts); i++) {
        assert_ok(compile_with(texts[i % WN_COUNT_OF(texts)]));
    }
    assert_int_equal(fixture_context()->stats.programs_compiled - before, WN_COUNT_OF(texts));
}

static void compiler_errors_name_our_file_and_line(void **state) {
    (void)state;
    strict_ignore(fixture_strict(), STRICT_DEBUG);
    assert_fails(compile_with("#define FAULT_IN_KERNEL"), WN_ERROR_DEVICE, "difference.comp:17");
    assert_fails(compile_with("#define FAULT_IN_INCLUDE"), WN_ERROR_DEVICE, "faulty.glsl:5");
    assert_fails(compile_with("\n\nuint a = undeclared;"), WN_ERROR_DEVICE, "second:3");
}

static void kernel_that_does_not_compile_with_subgroups_does_without(void **state) {
    (void)state;
    fixture_push(NULL);
    strict_ignore(fixture_strict(), STRICT_DEBUG);
    wn_limits *limits = &fixture_context()->limits;
    limits->subgroups = true; /* a driver that lacks them refuses the #extension lines */
    assert_fails(compile_with("#define FAULT_IN_KERNEL"), WN_ERROR_DEVICE, "difference.comp:17");
    assert_true(limits->subgroups);
    assert_ok(compile_with("#define FAULT_WITH_SUBGROUPS"));
    assert_false(limits->subgroups);
    assert_non_null(strstr(wn_last_error(), "difference.comp:17"));
}

/* Where the driver has subgroups, compiling with them would be a fault. */
static void host_can_turn_subgroups_off(void **state) {
    (void)state;
    fixture_push(&(fixture_desc){.context.flags = WN_CONTEXT_NO_SUBGROUPS});
    assert_ok(compile_with("#define FAULT_WITH_SUBGROUPS"));
    assert_false(fixture_context()->limits.subgroups);
}

static void launch_binds_only_what_its_call_has_not_bound(void **state) {
    (void)state;
    fixture_push(&(fixture_desc){.context.flags = WN_CONTEXT_OWNS_STATE});
    strict_ignore(fixture_strict(), STRICT_STATE);
    wn_context *context = fixture_context();
    wn_launch launch = launch_of_126(), other = launch_of_126();
    assert_ok(wn_kernel_compile(context, &difference, 0));
    (void)strict_take_counts(fixture_strict());
    for (int call = 0; call < 2; call++) {
        wn_call_begin(context);
        wn_scope_begin(context, "test");
        assert_int_equal(wn_run(context, &launch), WN_OK);
        assert_int_equal(strict_take_counts(fixture_strict()).queries, 0);
        assert_int_equal(wn_run(context, &launch), WN_OK);
        /* Its parameters, a barrier and the dispatch. */
        assert_int_equal(strict_take_counts(fixture_strict()).calls, 3);
        assert_int_equal(wn_run(context, &other), WN_OK);
        assert_ok(wn_call_end(context, __func__, WN_OK));
        context->gl.UseProgram(0); /* as a host may */
    }
    assert_int_equal(result_of(&other), 126);
}

static void nested_calls_issue_the_hosts_barrier_once(void **state) {
    (void)state;
    wn_context *context = fixture_context();
    wn_launch launches[] = {launch_of_126(), launch_of_126(), launch_of_126()};
    (void)strict_take_counts(fixture_strict());
    wn_call_begin(context);
    for (size_t i = 0; i < WN_COUNT_OF(launches); i++) {
        launches[i].independent = i > 0;
        assert_int_equal(launch_in_a_call(&launches[i]), WN_OK);
    }
    assert_ok(wn_call_end(context, __func__, WN_OK));
    assert_int_equal(strict_take_counts(fixture_strict()).barriers, 2);
}

static void parameter_buffer_never_stays_bound(void **state) {
    (void)state;
    const uint32_t flags[] = {WN_CONTEXT_NO_STATE_RESTORE, WN_CONTEXT_OWNS_STATE};
    for (size_t i = 0; i < WN_COUNT_OF(flags); i++) {
        fixture_push(&(fixture_desc){.context.flags = flags[i]});
        wn_context *context = fixture_context();
        const GLuint buffer = buffer_create(NULL, 4);
        wn_call_begin(context);
        wn_bind_buffer(context, GL_PARAMETER_BUFFER, buffer);
        assert_ok(wn_call_end(context, __func__, WN_OK));
        assert_int_equal(wn_gl_integer(&context->gl, GL_PARAMETER_BUFFER_BINDING), 0);
        fixture_pop();
    }
}

static void logs_of_every_vendor_are_translated(void **state) {
    (void)state;
    static const wn_origin origins[] = {{1, "a.comp", 1}, {4, "b.h", 1}, {9, "a.comp", 4}, {0}};
    const wn_stage_source source = {&(wn_shader){.origins = origins}, {{"wn_glsl", "", true}}};
    static const char *const logs[][2] = {
        {"0:5(12): error: `x' undeclared\n0:11(1): error: 0:1\n",
         "b.h:2(12): error: `x' undeclared\na.comp:6(1): error: 0:1\n"},
        {"0(3) : error C1503: undefined variable", "a.comp:3 : error C1503: undefined variable"},
        {"ERROR: 4:8: 'x' : undeclared\nERROR: 2 compilation errors.",
         "ERROR: b.h:5: 'x' : undeclared\nERROR: 2 compilation errors."},
        {"WARNING: 0:100007: unused", "WARNING: wn_glsl:7: unused"},
        {"0(900001) : no such insert\n0(3", "0(900001) : no such insert\n0(3"},
    };
    char text[100];
    for (size_t i = 0; i < WN_COUNT_OF(logs); i++) {
        wn_translate_log(&source, logs[i][0], text, sizeof text);
        assert_string_equal(text, logs[i][1]);
    }
    wn_translate_log(&source, logs[0][0], text, 6);
    assert_string_equal(text, "b.h:2");
}

int run_kernel_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(buffers_reach_their_blocks_by_name),
        cmocka_unit_test(launch_that_lacks_a_buffer_fails_by_name),
        cmocka_unit_test(only_switches_that_a_kernel_tests_make_a_variant),
        cmocka_unit_test(blocks_in_the_hosts_text_are_the_hosts_to_bind),
        cmocka_unit_test(programs_that_differ_only_in_an_insert_are_kept_apart),
        cmocka_unit_test(compiler_errors_name_our_file_and_line),
        cmocka_unit_test(kernel_that_does_not_compile_with_subgroups_does_without),
        cmocka_unit_test(host_can_turn_subgroups_off),
        cmocka_unit_test(launch_binds_only_what_its_call_has_not_bound),
        cmocka_unit_test(nested_calls_issue_the_hosts_barrier_once),
        cmocka_unit_test(parameter_buffer_never_stays_bound),
        cmocka_unit_test(logs_of_every_vendor_are_translated),
    };
    return cmocka_run_group_tests_name("kernels", tests, NULL, NULL);
}

/* The strict layer objects to each fault that it is there to find, and to nothing else. The tests
 * play a careless library, through the functions that the real one is given. */
#include "gpu/suites.h"

#define LIBRARY(type, name) ((PFNGL##type##PROC)strict_library_proc("gl" #name))
#define assert_faults(kinds) assert_int_equal(strict_take_faults(fixture_strict()), kinds)

static GLuint copy_program(void) {
    return compute_program_create((const char *[]){
        "#version 450\n"
        "#define SOURCE_ACCESS readonly\n"
        "layout(local_size_x = 1) in;\n"
        "// writeonly buffer Source\n"
        "layout(std430, binding = 0) SOURCE_ACCESS buffer Source { uint source[]; };\n"
        "layout(std430, binding = 1) restrict writeonly buffer Target { uint target[]; };\n"
        "void main() { target[0] = source[0]; }\n",
        NULL});
}

static void copy_word(GLuint from, GLintptr from_offset, GLuint to) {
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, from, from_offset, 4);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, to);
    glDispatchCompute(1, 1, 1);
}

static void *map_new_buffer(GLuint *buffer, GLbitfield access) {
    const GLbitfield flags = access | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    glCreateBuffers(1, buffer);
    glNamedBufferStorage(*buffer, 512, (const char[512]){0}, flags);
    return glMapNamedBufferRange(*buffer, 0, 512, flags);
}

static void wait_for_gpu(void) {
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, UINT64_MAX);
    glDeleteSync(fence);
}

static void layer_wants_the_barrier_that_names_the_next_use(void **state) {
    (void)state;
    fixture_push(NULL);
    uint32_t word = 1;
    const GLuint a = buffer_create(NULL, 16), b = buffer_create(NULL, 16);
    const GLuint c = buffer_create(NULL, 16);
    glUseProgram(copy_program());
    copy_word(a, 0, b);
    copy_word(a, 0, c);
    assert_faults(0); /* two reads of one buffer */

    copy_word(b, 0, c);
    assert_faults(STRICT_BARRIER);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    copy_word(b, 0, c);
    assert_faults(0);

    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    buffer_read(c, 0, sizeof word, &word);
    assert_faults(STRICT_BARRIER);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    buffer_read(c, 0, sizeof word, &word);
    assert_faults(0);

    copy_word(a, 0, b);
    copy_word(c, 0, a);
    assert_faults(STRICT_BARRIER); /* a write after a read */
}

static void layer_follows_images_into_samplers_and_framebuffers(void **state) {
    (void)state;
    fixture_push(NULL);
    GLuint texture = 0, framebuffer = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, GL_R32F, 1, 1);
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, texture, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glBindImageTexture(2, texture, 0, GL_FALSE, 0, GL_READ_WRITE, GL_R32F);
    glBindTextureUnit(3, texture);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer_create(NULL, 4));
    const char *head = "#version 450\nlayout(local_size_x = 1) in;\n";
    glUseProgram(compute_program_create(
        (const char *[]){head, "layout(binding = 2, r32f) writeonly uniform image2D image;",
                         "void main() { imageStore(image, ivec2(0), vec4(1)); }", NULL}));
    glDispatchCompute(1, 1, 1);

    glUseProgram(compute_program_create(
        (const char *[]){head, "layout(binding = 3) uniform sampler2D image;",
                         "layout(binding = 0) buffer Texel { float texel; };",
                         "void main() { texel = texelFetch(image, ivec2(0), 0).x; }", NULL}));
    glDispatchCompute(1, 1, 1);
    assert_faults(STRICT_BARRIER);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
    glDispatchCompute(1, 1, 1);
    assert_faults(0);
    glClear(GL_COLOR_BUFFER_BIT);
    assert_faults(STRICT_BARRIER);
}

static void layer_guards_mapped_memory_until_its_fence(void **state) {
    (void)state;
    fixture_push(NULL);
    GLuint upload = 0, download = 0;
    uint32_t *written = map_new_buffer(&upload, GL_MAP_WRITE_BIT);
    const uint32_t *read = map_new_buffer(&download, GL_MAP_READ_BIT);
    written[0] = 7;
    glCopyNamedBufferSubData(upload, download, 0, 0, 4);
    written[1] = 8;
    assert_int_equal(read[0], 0);
    wait_for_gpu();
    assert_int_equal(read[0], 7);
    assert_faults(0);

    glCopyNamedBufferSubData(upload, download, 4, 0, 4);
    written[1] = 9;
    wait_for_gpu();
    assert_faults(STRICT_MAPPED);

    glUseProgram(copy_program());
    copy_word(upload, 256, download);
    wait_for_gpu();
    assert_faults(STRICT_BARRIER); /* the client-mapped bit */
}

static void layer_delays_fences_and_finds_stalls(void **state) {
    (void)state;
    strict_gl *strict = fixture_strict();
    strict_set_latency(strict, 2);
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    for (int frame = 0; frame < 2; frame++) {
        assert_int_equal(glClientWaitSync(fence, 0, 0), GL_TIMEOUT_EXPIRED);
        strict_end_frame(strict);
    }
    assert_int_equal(glClientWaitSync(fence, 0, 0), GL_ALREADY_SIGNALED);
    glDeleteSync(fence);

    for (int forbid = 0; forbid < 2; forbid++) {
        strict_forbid_waits(strict, forbid);
        fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
        LIBRARY(CLIENTWAITSYNC, ClientWaitSync)(fence, forbid ? GL_SYNC_FLUSH_COMMANDS_BIT : 0, 1);
        assert_faults(STRICT_STALL);
        glDeleteSync(fence);
    }
    LIBRARY(FINISH, Finish)();
    assert_faults(STRICT_STALL);
}

static void layer_finds_leaked_state_errors_and_nameless_objects(void **state) {
    (void)state;
    LIBRARY(FRONTFACE, FrontFace)(GL_CW);
    assert_faults(STRICT_STATE);
    LIBRARY(FRONTFACE, FrontFace)(GL_CCW);
    LIBRARY(FRONTFACE, FrontFace)(GL_CW);
    assert_faults(0);
    glFrontFace(GL_CCW);

    glFrontFace(GL_TRIANGLES);
    assert_int_equal(glGetError(), GL_INVALID_ENUM);
    assert_faults(STRICT_DEBUG);

    GLuint buffer = 0;
    LIBRARY(CREATEBUFFERS, CreateBuffers)(1, &buffer);
    assert_faults(STRICT_LABEL);
    strict_check_leaks(fixture_strict());
    assert_faults(STRICT_LEAK);
    glDeleteBuffers(1, &buffer);
}

static void layer_reports_its_limits_and_reads_indirect_arguments(void **state) {
    (void)state;
    strict_limits limits = strict_least_limits();
    limits.group_count = 100;
    fixture_push(&(fixture_desc){.limits = &limits});
    strict_ignore(fixture_strict(), STRICT_LABEL);
    GLint told = 0;
    LIBRARY(GETINTEGERI_V, GetIntegeri_v)(GL_MAX_COMPUTE_WORK_GROUP_COUNT, 1, &told);
    assert_int_equal(told, 100);

    const GLuint groups[] = {100, 1, 1, 1, 101, 1};
    glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, buffer_create(groups, sizeof groups));
    glUseProgram(compute_program_create(
        (const char *[]){"#version 450\nlayout(local_size_x = 1) in; void main() {}", NULL}));
    LIBRARY(DISPATCHCOMPUTEINDIRECT, DispatchComputeIndirect)(0);
    assert_faults(0);
    LIBRARY(DISPATCHCOMPUTEINDIRECT, DispatchComputeIndirect)(12);
    assert_faults(STRICT_LIMIT);
}

static void layer_fills_the_librarys_new_memory_with_junk(void **state) {
    (void)state;
    GLuint buffer = 0, texture = 0;
    uint32_t words[2] = {0};
    glCreateBuffers(1, &buffer);
    LIBRARY(NAMEDBUFFERSTORAGE, NamedBufferStorage)(buffer, 8, NULL, 0);
    buffer_read(buffer, 4, 4, &words[0]);
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    LIBRARY(TEXTURESTORAGE2D, TextureStorage2D)(texture, 2, GL_R32F, 2, 2);
    glGetTextureImage(texture, 1, GL_RED, GL_FLOAT, 4, &words[1]);
    assert_true(words[0] != 0 && words[1] != 0);
    buffer_destroy(buffer);
    glDeleteTextures(1, &texture);
}

static void layer_finds_an_index_out_of_bounds(void **state) {
    (void)state;
    fixture_push(&(fixture_desc){.checks_bounds = true});
    strict_ignore(fixture_strict(), STRICT_BARRIER);
    const char *source[] = {"#version 450\n",
                            "layout(local_size_x = 1) in;\n"
                            "layout(std430, binding = 0) buffer Words { uint words[]; };\n"
                            "void main() { words[words[0]] = 0u; }\n"};
    const GLuint shader = glCreateShader(GL_COMPUTE_SHADER), program = glCreateProgram();
    LIBRARY(SHADERSOURCE, ShaderSource)(shader, 2, source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glLinkProgram(program);
    glUseProgram(program);
    for (uint32_t index = 2; index <= 3; index++) {
        glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, buffer_create((uint32_t[4]){index}, 16), 0,
                          12);
        glDispatchCompute(1, 1, 1);
        assert_faults(index == 3 ? STRICT_BOUNDS : 0);
    }
}

static void layer_counts_queries_and_can_claim_large_bindings(void **state) {
    (void)state;
    strict_limits limits = strict_usual_limits();
    limits.storage_block_bytes = UINT32_MAX;
    fixture_push(&(fixture_desc){.limits = &limits});
    (void)strict_take_counts(fixture_strict());
    GLint64 told = 0;
    LIBRARY(GETINTEGER64V, GetInteger64v)(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &told);
    LIBRARY(ISBUFFER, IsBuffer)(1);
    LIBRARY(FLUSH, Flush)();
    assert_int_equal(told, UINT32_MAX);
    assert_int_equal(strict_take_counts(fixture_strict()).queries, 2);
}

int run_strict_layer_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layer_wants_the_barrier_that_names_the_next_use),
        cmocka_unit_test(layer_follows_images_into_samplers_and_framebuffers),
        cmocka_unit_test(layer_guards_mapped_memory_until_its_fence),
        cmocka_unit_test(layer_delays_fences_and_finds_stalls),
        cmocka_unit_test(layer_finds_leaked_state_errors_and_nameless_objects),
        cmocka_unit_test(layer_reports_its_limits_and_reads_indirect_arguments),
        cmocka_unit_test(layer_fills_the_librarys_new_memory_with_junk),
        cmocka_unit_test(layer_finds_an_index_out_of_bounds),
        cmocka_unit_test(layer_counts_queries_and_can_claim_large_bindings),
    };
    return cmocka_run_group_tests_name("strict layer", tests, NULL, NULL);
}

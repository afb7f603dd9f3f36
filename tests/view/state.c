/* The host's OpenGL state is hostile, and is left as it was found. The strict layer compares it
 * around every call; here it is set to values that a careless restore would lose. */
#include "view/suites.h"

#include <math.h>
#include <string.h>

enum { SENTINEL_BYTES = 4096, PATTERN = 0x5A };

static GLuint bind_sentinels(void) {
    static const GLenum targets[] = {GL_ARRAY_BUFFER,         GL_COPY_READ_BUFFER,
                                     GL_COPY_WRITE_BUFFER,    GL_DISPATCH_INDIRECT_BUFFER,
                                     GL_DRAW_INDIRECT_BUFFER, GL_PARAMETER_BUFFER,
                                     GL_PIXEL_PACK_BUFFER,    GL_PIXEL_UNPACK_BUFFER,
                                     GL_QUERY_BUFFER,         GL_SHADER_STORAGE_BUFFER,
                                     GL_UNIFORM_BUFFER};
    char bytes[SENTINEL_BYTES];
    const GLuint buffer = buffer_create(memset(bytes, PATTERN, sizeof bytes), sizeof bytes);
    for (GLuint i = 0; i < 8; i += 2) {
        glBindBufferRange(GL_SHADER_STORAGE_BUFFER, i, buffer, 256 * (GLintptr)i, 16 + 4 * i);
        glBindBufferRange(GL_UNIFORM_BUFFER, i + 1, buffer, 256, 32);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, i + 1, buffer);
        glBindBufferBase(GL_UNIFORM_BUFFER, i, buffer);
    }
    /* Another buffer, so that restoring an indexed binding must spare the general one. */
    const GLuint general = buffer_create(bytes, sizeof bytes);
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
        const bool indexed =
            targets[i] == GL_SHADER_STORAGE_BUFFER || targets[i] == GL_UNIFORM_BUFFER;
        glBindBuffer(targets[i], indexed ? general : buffer);
    }

    GLuint textures[2], sampler = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &textures[0]);
    glCreateTextures(GL_TEXTURE_2D_MULTISAMPLE, 1, &textures[1]);
    glTextureStorage2D(textures[0], 2, GL_R32F, 2, 2);
    glCreateSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    for (GLuint unit = 0; unit < 8; unit++) {
        glBindTextureUnit(unit, textures[0]);
        glBindTextureUnit(unit, textures[1]);
        glBindSampler(unit, sampler);
        glBindImageTexture(unit, textures[0], 1, GL_FALSE, 0, GL_READ_WRITE, GL_R32UI);
    }
    glActiveTexture(GL_TEXTURE5);
    glPixelStorei(GL_UNPACK_SWAP_BYTES, GL_TRUE);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 3);
    glPixelStorei(GL_PACK_ROW_LENGTH, 77);
    glEnable(GL_RASTERIZER_DISCARD);
    glUseProgram(compute_program_create(
        (const char *[]){"#version 450\nlayout(local_size_x = 1) in; void main() {}", NULL}));
    return buffer;
}

/* It hides nothing. It has mutable storage and only its first level, so it is not complete. */
static GLuint depth_texture_create(void) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH24_STENCIL8, 64, 64, 0, GL_DEPTH_STENCIL,
                 GL_UNSIGNED_INT_24_8, NULL);
    glClearTexImage(texture, 0, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, &(uint32_t){0xFFFFFF00U});
    return texture;
}

static void play_frames(GLuint depth_texture) {
    dice d = {1};
    const test_model model = random_model(&d, 0);
    testbed s =
        testbed_create_with(&model, (wn_view_desc){.flags = WN_VIEW_OCCLUSION | WN_VIEW_EVENTS,
                                                   .order = WN_ORDER_INDEX});
    s.camera = perspective(90, 64, 64, 0.1, 1000, 0);
    s.judge->options = (wn_prepare_desc){.lod_scale = 16, .max_objects = 400};
    scatter(s.scene, &d, 2000, 100);
    for (int frame = 0; frame < 20; frame++) {
        churn(s.scene, &d, 500, 100, 0);
        churn(s.scene, &d, 500, 100, 0);
        judge_prepare(s.judge, &s.camera);
        judge_prepare_late(s.judge, depth_texture, INFINITY);
        judge_check(s.judge);
        judge_check_events(s.judge);
        assert_true(s.judge->listing.listed > 0);
        fixture_end_frame();
    }
    testbed_destroy(&s);
}

static void field_state_leaks_every_sentinel_stands_after_every_call(void **state) {
    (void)state;
    fixture_push(NULL);
    const GLuint depth_texture = depth_texture_create();
    const GLuint sentinel = bind_sentinels();
    GLuint timer = 0;
    glCreateQueries(GL_TIME_ELAPSED, 1, &timer);
    glBeginQuery(GL_TIME_ELAPSED, timer);
    play_frames(depth_texture);
    glEndQuery(GL_TIME_ELAPSED);

    char bytes[SENTINEL_BYTES], expected[SENTINEL_BYTES];
    buffer_read(sentinel, 0, sizeof bytes, bytes);
    assert_memory_equal(bytes, memset(expected, PATTERN, sizeof expected), sizeof bytes);
}

static void hosts_pending_error_is_left_for_it_to_find(void **state) {
    (void)state;
    glFrontFace(GL_TRIANGLES);
    assert_int_equal(strict_take_faults(fixture_strict()), STRICT_DEBUG);
    const GLuint depth_texture = depth_texture_create();
    play_frames(depth_texture);
    assert_int_equal(glGetError(), GL_INVALID_ENUM);
    glDeleteTextures(1, &depth_texture);
}

static void context_that_restores_no_state_still_gives_right_lists(void **state) {
    (void)state;
    fixture_push(&(fixture_desc){.context.flags = WN_CONTEXT_NO_STATE_RESTORE});
    const GLuint depth_texture = depth_texture_create();
    bind_sentinels();
    strict_ignore(fixture_strict(), STRICT_STATE);
    play_frames(depth_texture);
}

int run_state_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(field_state_leaks_every_sentinel_stands_after_every_call),
        cmocka_unit_test(hosts_pending_error_is_left_for_it_to_find),
        cmocka_unit_test(context_that_restores_no_state_still_gives_right_lists),
    };
    return cmocka_run_group_tests_name("state", tests, NULL, NULL);
}

#include "demo/test_app.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>

#include "scenes/battle/speakers.h"
#include "scenes/scenes.h"
#include "shaders/demo/army_types.h"

enum { RATE = 22050, LEFT = 0, RIGHT = 1 };

static ALCdevice *device;

static int open_loopback(void **state) {
    (void)state;
    const ALCint format[] = {ALC_FORMAT_CHANNELS_SOFT,
                             ALC_STEREO_SOFT,
                             ALC_FORMAT_TYPE_SOFT,
                             ALC_FLOAT_SOFT,
                             ALC_FREQUENCY,
                             RATE,
                             0};
    device = alcLoopbackOpenDeviceSOFT(NULL);
    return device && alcMakeContextCurrent(alcCreateContext(device, format)) ? 0 : -1;
}

static int close_loopback(void **state) {
    (void)state;
    ALCcontext *context = alcGetCurrentContext();
    alcMakeContextCurrent(NULL);
    alcDestroyContext(context);
    return alcCloseDevice(device) ? 0 : -1;
}

/* The loudness in each ear over a second and a half, after a moment for gains to settle. */
static void hear(float ears[2]) {
    static float samples[3 * RATE / 2][2];
    const int count = sizeof samples / sizeof *samples;
    alcRenderSamplesSOFT(device, samples, 1024);
    alcRenderSamplesSOFT(device, samples, count);
    for (int ear = 0; ear < 2; ear++) {
        float sum = 0;
        for (int i = 0; i < count; i++)
            sum += samples[i][ear] * samples[i][ear];
        ears[ear] = sqrtf(sum / (float)count);
    }
    assert_int_equal(alGetError(), AL_NO_ERROR);
}

static void each_sound_comes_from_its_side_at_its_loudness(void **state) {
    (void)state;
    const demo_camera listener = {.forward = {0, 0, -1}, .up = {0, 1, 0}};
    battle_speakers *speakers = speakers_open(false);
    assert_non_null(speakers);
    for (uint32_t sound = 0; sound < ARMY_SOUNDS; sound++) {
        float near_right[2];
        float far_left[2];
        wn_voice voices[BATTLE_VOICES] = {
            [5] = {.data[1] = sound, .position = {10, 0, 0}, .energy = 1e-2f, .started = 1}};
        speakers_play(speakers, voices, &listener, 1);
        hear(near_right);
        voices[5].position[0] = -40;
        voices[5].energy /= 16;
        speakers_play(speakers, voices, &listener, 1);
        hear(far_left);

        assert_true(near_right[RIGHT] > 0.01f && near_right[RIGHT] > 3 * near_right[LEFT]);
        assert_float_equal(near_right[RIGHT] / far_left[LEFT], 4, 0.5);
    }
    speakers_close(speakers);
}

static void battle_is_heard_until_it_is_muted(void **state) {
    (void)state;
    float ears[2];
    demo_app *app = test_app_open(&demo_battle_scene, (demo_settings){.objects = 20000});
    test_app_play(app, 1, 'P');
    demo_camera_look_at(&app->camera, (vec3){-60, 30, 0}, (vec3){-60, 30, -100});
    test_app_play(app, 6, 0);
    hear(ears);
    assert_int_equal(test_app_figure(app, "voices"), BATTLE_VOICES);
    assert_true(ears[LEFT] + ears[RIGHT] > 0.005f);

    test_app_play(app, 1, 'M');
    hear(ears);
    assert_true(ears[LEFT] + ears[RIGHT] < 1e-5f);
    test_app_close(app);
}

int run_sound_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_sound_comes_from_its_side_at_its_loudness),
        shared_app_test(battle_is_heard_until_it_is_muted),
    };
    return cmocka_run_group_tests(tests, open_loopback, close_loopback);
}

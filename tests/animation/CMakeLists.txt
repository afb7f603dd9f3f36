winnow_test(test_animation SOURCES attachments.c bounds.c fades.c failures.c kernels.c main.c playing.c
    rig.c stage.c
    LIBRARIES winnow-test-reference)

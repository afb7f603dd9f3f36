winnow_test(test_lights SOURCES bins.c failures.c main.c rig.c sets.c
    LIBRARIES winnow-test-reference)

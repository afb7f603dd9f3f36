winnow_test(test_terrain SOURCES terrain.c terrain_error.c ground.c
    LIBRARIES winnow::streaming winnow-test-studio)

winnow_test(test_voxel_stream SOURCES voxel_stream.c LABELS threads
    LIBRARIES winnow::streaming winnow-test-studio winnow-test-worlds)
target_include_directories(test_voxel_stream PRIVATE ${PROJECT_SOURCE_DIR}/engine)

add_library(winnow-test-worlds STATIC vox_builder.c worlds.c)
winnow_target(winnow-test-worlds)
target_link_libraries(winnow-test-worlds PUBLIC winnow-test-support demo_voxel_worlds)

foreach(topic storage mesher world_file broken_saves vox)
    winnow_test(test_voxel_${topic} SOURCES ${topic}.c LIBRARIES winnow-test-worlds)
endforeach()

winnow_embed_sample(test_voxel_world_file version-1.wnw)

add_test(NAME test_voxel_tool
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tool.sh $<TARGET_FILE:winnow-voxels>
        ${CMAKE_CURRENT_SOURCE_DIR}/version-1.wnw)
set_tests_properties(test_voxel_tool PROPERTIES
    ENVIRONMENT WINNOW_SAMPLE_FILES=${PROJECT_SOURCE_DIR}/../shared/files)

add_executable(shader-costs shader_costs.c)
winnow_target(shader-costs)
target_link_libraries(shader-costs PRIVATE winnow-headless demo_common)

# It launches a kernel through the library's private headers, which a shared library hides.
if(NOT BUILD_SHARED_LIBS)
    add_executable(subgroup-size subgroup_size.c)
    winnow_target(subgroup-size)
    winnow_use_gl_table(subgroup-size)
    target_link_libraries(subgroup-size PRIVATE winnow-test-support)
    target_include_directories(subgroup-size PRIVATE
        ${PROJECT_SOURCE_DIR}/engine ${PROJECT_SOURCE_DIR})
    winnow_embed_shaders(subgroup-size ROOT ${CMAKE_CURRENT_SOURCE_DIR} subgroup_size.comp)
endif()

winnow_library(winnow winnow)
winnow_use_gl_table(winnow)
winnow_use_cglm(winnow)
target_sources(winnow PRIVATE $<TARGET_OBJECTS:winnow-gl-table>)

# In the order of their dependencies: a module includes only those above it.
foreach(module base governor grid voxel gpu sort scene view queries animation lights render
    streaming assets)
    string(TOUPPER WINNOW_BUILD_${module} option)
    if(NOT DEFINED ${option} OR ${option})
        add_subdirectory(${module})
    endif()
endforeach()

# Each example runs in a window under Xvfb, and must draw the picture that the docs show for it.

add_test(NAME readme_shows_its_examples
    COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/readme.cmake
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

find_program(WINNOW_XVFB_RUN xvfb-run)
if(NOT WINNOW_XVFB_RUN)
    message(STATUS "xvfb-run is not installed: leaving out the examples' tests")
    return()
endif()

# The probe's other halves are built with each example, which brings their window library.
add_library(winnow-probe STATIC probe.c)
winnow_target(winnow-probe)
target_link_libraries(winnow-probe PRIVATE winnow::winnow winnow-glad winnow-dep::stb)

get_property(examples GLOBAL PROPERTY WINNOW_EXAMPLES)
foreach(example IN LISTS examples)
    get_target_property(source ${example} SOURCES)
    get_target_property(libraries ${example} LINK_LIBRARIES)
    set(source ${PROJECT_SOURCE_DIR}/demo/examples/${source})
    if("winnow-dep::glfw" IN_LIST libraries)
        set(probe probe_glfw.c)
        set(renamed glfwGetTime glfwSwapBuffers)
    else()
        set(probe probe_sdl.c)
        set(renamed SDL_GetTicks SDL_GL_SwapWindow)
    endif()
    list(TRANSFORM renamed REPLACE ".+" "\\0=probe_\\0")
    set_source_files_properties(${source} PROPERTIES COMPILE_DEFINITIONS "${renamed}")

    add_executable(probed-${example} ${source} ${probe})
    winnow_example_settings(probed-${example} winnow-probe ${libraries})
    winnow_keep_driver_loaded(probed-${example})
    add_test(NAME ${example}
        COMMAND ${PROJECT_SOURCE_DIR}/tests/under-xvfb.sh $<TARGET_FILE:probed-${example}>
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/demo/examples)
    # Two Xvfbs that start at once can pick the same number.
    set_tests_properties(${example} PROPERTIES TIMEOUT 300 RESOURCE_LOCK display ENVIRONMENT
        "PROBE_OUTPUT=${CMAKE_CURRENT_BINARY_DIR}/${example}.png;PROBE_EXPECTED=${PROJECT_SOURCE_DIR}/docs/images/${example}.png")
endforeach()

# The programs' own loader, as any host would have: <glad/gl.h>, and off Windows <glad/egl.h>.
set(extensions GL_ARB_indirect_parameters,GL_ARB_shader_draw_parameters,GL_KHR_shader_subgroup)
if(WIN32)
    winnow_generate_glad(winnow-glad API gl:core=4.6 EXTENSIONS ${extensions} SOURCES gl.c)
else()
    winnow_generate_glad(winnow-glad API gl:core=4.6,egl=1.5
        EXTENSIONS ${extensions},EGL_EXT_device_enumeration,EGL_EXT_device_query,EGL_EXT_platform_base,EGL_EXT_platform_device,EGL_MESA_platform_surfaceless
        SOURCES gl.c egl.c)
endif()

# "gl_calls.inc" lists its functions, for the layers that count or check calls.
set(glad_headers ${PROJECT_BINARY_DIR}/glad/winnow-glad/include)
set(list_gl_calls ${PROJECT_SOURCE_DIR}/cmake/list_gl_calls.cmake)
add_custom_command(OUTPUT ${glad_headers}/gl_calls.inc
    COMMAND ${CMAKE_COMMAND} -DHEADER=${glad_headers}/glad/gl.h
        -DOUTPUT=${glad_headers}/gl_calls.inc -P ${list_gl_calls}
    DEPENDS ${list_gl_calls} winnow-glad $<TARGET_OBJECTS:winnow-glad>
    COMMENT "Listing OpenGL's functions" VERBATIM)

add_library(winnow-headless STATIC app/debug_log.c app/device.c app/driver.c
    ${glad_headers}/gl_calls.inc)
winnow_target(winnow-headless)
target_include_directories(winnow-headless PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(winnow-headless PUBLIC winnow-glad winnow::winnow Threads::Threads
    ${CMAKE_DL_LIBS} PRIVATE demo_common)

add_library(demo_glfw STATIC app/glfw_context.c)
winnow_target(demo_glfw)
target_link_libraries(demo_glfw PUBLIC demo_common winnow-dep::glfw PRIVATE winnow-glad)
if(WIN32)
    target_sources(winnow-headless PRIVATE app/headless_glfw.c)
    target_link_libraries(winnow-headless PRIVATE demo_glfw)
else()
    target_sources(winnow-headless PRIVATE app/headless_egl.c app/headless_prime.c)
endif()

foreach(part common app scenes bench tools examples)
    add_subdirectory(${part})
endforeach()
target_link_libraries(winnow-demo PRIVATE demo_glfw)
if(WIN32)
    add_subdirectory(windows)
endif()

# The programs' own loader, as any host would have: <glad/gl.h> and <glad/egl.h>.
winnow_generate_glad(winnow-glad API gl:core=4.6,egl=1.5
    EXTENSIONS GL_ARB_indirect_parameters,GL_ARB_shader_draw_parameters,GL_KHR_shader_subgroup,EGL_EXT_device_enumeration,EGL_EXT_device_query,EGL_EXT_platform_base,EGL_EXT_platform_device,EGL_MESA_platform_surfaceless
    SOURCES gl.c egl.c)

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
target_sources(winnow-headless PRIVATE app/headless_egl.c app/headless_prime.c)
winnow_target(winnow-headless)
target_include_directories(winnow-headless PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(winnow-headless PUBLIC winnow-glad winnow::winnow Threads::Threads
    ${CMAKE_DL_LIBS} PRIVATE demo_common)

foreach(part common app scenes bench tools examples)
    add_subdirectory(${part})
endforeach()

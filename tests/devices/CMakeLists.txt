# Preloaded, it answers the programs' dlopen of libEGL.so.1.
add_library(winnow-mock-egl SHARED mock_egl.c mock_kernel.c)
winnow_target(winnow-mock-egl)
set_target_properties(winnow-mock-egl PROPERTIES OUTPUT_NAME EGL SOVERSION 1)
target_include_directories(winnow-mock-egl SYSTEM PRIVATE
    $<TARGET_PROPERTY:winnow-glad,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(winnow-mock-egl PRIVATE _GNU_SOURCE)
target_link_libraries(winnow-mock-egl PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(winnow-mock-egl winnow-glad)

add_test(NAME devices_choice COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/choice.sh
    $<TARGET_FILE:winnow-bench> $<TARGET_FILE:winnow-demo> $<TARGET_FILE:winnow-mock-egl>)
add_test(NAME devices_window COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/window.sh
    $<TARGET_FILE:winnow-demo> $<TARGET_FILE:winnow-mock-egl>)
set_tests_properties(devices_window PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 120 RESOURCE_LOCK display)

winnow_test(test_debug_log SOURCES debug_log.c)
target_compile_definitions(test_debug_log PRIVATE _XOPEN_SOURCE=700)

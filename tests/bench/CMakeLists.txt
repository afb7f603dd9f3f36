winnow_test(test_profiler SOURCES profiler.c LIBRARIES demo_common)
add_subdirectory(harness)
add_subdirectory(level)
add_subdirectory(report)

if(TARGET winnow-bench AND UNIX)
    add_test(NAME bench_program
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/program.sh $<TARGET_FILE:winnow-bench>)
endif()

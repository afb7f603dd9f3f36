winnow_test(test_bench_reports SOURCES reports.c LIBRARIES winnow-bench-harness)
winnow_embed_shaders(test_bench_reports ROOT ${CMAKE_CURRENT_SOURCE_DIR}/..
    report-v1.json report-v1-level.json)

if(TARGET winnow-bench AND UNIX)
    add_test(NAME bench_page COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/page.py $<TARGET_FILE:winnow-bench>)
    set_tests_properties(bench_page PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 120)
endif()

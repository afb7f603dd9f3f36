add_library(winnow-test-sorting STATIC checks.c guarded.c)
winnow_target(winnow-test-sorting)
target_link_libraries(winnow-test-sorting PUBLIC winnow-test-support)

winnow_test(test_sort SOURCES limits.c main.c select.c sort.c LIBRARIES winnow-test-sorting)
winnow_test(test_sort_large SOURCES large.c LIBRARIES winnow-test-sorting LABELS large)

# A shared library hides the private primitives.
if(NOT BUILD_SHARED_LIBS)
    add_library(winnow-test-sort-calls STATIC private_calls.c)
    winnow_target(winnow-test-sort-calls)
    winnow_use_gl_table(winnow-test-sort-calls)
    target_include_directories(winnow-test-sort-calls PRIVATE
        ${PROJECT_SOURCE_DIR}/engine ${PROJECT_SOURCE_DIR})
    target_link_libraries(winnow-test-sort-calls PRIVATE winnow::winnow)
    target_sources(test_sort PRIVATE primitives.c)
    target_compile_definitions(test_sort PRIVATE PRIVATE_PRIMITIVES)
    target_link_libraries(test_sort PRIVATE winnow-test-sort-calls)
endif()

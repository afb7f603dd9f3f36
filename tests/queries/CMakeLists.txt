add_library(winnow-test-queries STATIC icon_checks.c proximity_checks.c voice_checks.c)
winnow_target(winnow-test-queries)
winnow_use_cglm(winnow-test-queries)
target_link_libraries(winnow-test-queries PUBLIC winnow-test-sorting)

winnow_test(test_queries SOURCES costs.c failures.c icons.c limits.c main.c proximity.c voices.c
    LIBRARIES winnow-test-queries)
winnow_test(test_queries_large SOURCES large.c LIBRARIES winnow-test-queries LABELS large)

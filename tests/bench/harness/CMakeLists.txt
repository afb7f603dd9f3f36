winnow_test(test_bench_harness SOURCES harness.c LIBRARIES winnow-bench-plain)

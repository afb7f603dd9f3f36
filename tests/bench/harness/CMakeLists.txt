winnow_test(test_bench_harness SOURCES harness.c LIBRARIES winnow-bench-plain)
winnow_test(test_bench_timing SOURCES timing.c simulated_gpu.c LIBRARIES winnow-bench-harness)

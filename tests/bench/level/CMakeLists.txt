winnow_test(test_bench_level SOURCES main.c measured.c savings.c ../../demo/scratch.c
    LIBRARIES winnow-bench-level winnow-test-glb)
target_compile_definitions(test_bench_level PRIVATE _XOPEN_SOURCE=700)

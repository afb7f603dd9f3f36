winnow_test(test_worlds SOURCES main.c histories.c plots.c rest.c town.c watch.c
    LIBRARIES winnow-test-reference LABELS large)

winnow_test(test_governor SOURCES governor.c LIBRARIES demo_common)

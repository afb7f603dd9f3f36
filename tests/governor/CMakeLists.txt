winnow_test(test_governor SOURCES governor.c LIBRARIES demo_common)
winnow_test(test_governor_levers SOURCES levers.c simulation.c LIBRARIES demo_common)

winnow_test(test_view LIBRARIES winnow-test-reference winnow-test-queries
    SOURCES main.c arguments.c budgets.c culling.c events.c everything.c failures.c garbage.c
        grid.c interrupted_sorts.c levels.c lists.c order.c other_jobs.c state.c steady.c
        submission.c together.c work.c world.c)

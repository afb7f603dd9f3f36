target_sources(winnow-bench PRIVATE cases/crowd.c)

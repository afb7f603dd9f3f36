target_sources(winnow-bench PRIVATE cases/shadows.c)

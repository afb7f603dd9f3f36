target_sources(winnow-bench PRIVATE cases/lights.c)

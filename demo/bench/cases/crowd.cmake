target_sources(winnow-bench PRIVATE cases/crowd.c cases/crowd_scene.c cases/crowd_walker.c)

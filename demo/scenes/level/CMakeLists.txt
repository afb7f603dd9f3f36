target_sources(demo_scenes PRIVATE crowds.c level.c viewpoint.c)

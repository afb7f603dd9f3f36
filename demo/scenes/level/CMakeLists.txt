target_sources(demo_scenes PRIVATE crowds.c level.c shadow_distance.c viewpoint.c)

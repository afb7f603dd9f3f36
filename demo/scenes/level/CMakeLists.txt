target_sources(demo_scenes PRIVATE
    animation.c core.c crowds.c floors.c level.c shadow_distance.c viewpoint.c)

target_sources(demo_scenes PRIVATE
    camera_path.c clips.c core.c crowds.c extent.c floors.c level.c lighting.c shadow_distance.c
    viewpoint.c)

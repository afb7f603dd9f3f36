target_sources(demo_scenes PRIVATE
    cell_models.c level.c map_file.c maze.c placement.c plan.c prop_models.c walk.c)

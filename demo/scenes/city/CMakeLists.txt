target_sources(demo_scenes PRIVATE
    blocks.c building_models.c city.c halos.c models.c night.c street_models.c traffic.c)
winnow_embed_shaders(demo_scenes
    demo/city_halo_surface.glsl demo/city_halo_vertex.glsl demo/city_night_surface.glsl
    demo/city_night_vertex.glsl demo/city_traffic.comp)

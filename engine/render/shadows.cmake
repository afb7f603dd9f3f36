target_sources(winnow-render PRIVATE frame.c shadow_faces.c shadow_views.c shadows.c)
winnow_embed_shaders(winnow-render render/receivers.frag)

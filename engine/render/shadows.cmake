target_sources(winnow-render PRIVATE frame.c frame_passes.c receivers.c shadow_cascades.c
    shadow_faces.c shadow_views.c shadows.c)
winnow_embed_shaders(winnow-render render/receivers.comp render/receivers.frag)

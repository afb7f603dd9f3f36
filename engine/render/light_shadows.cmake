target_sources(winnow-render PRIVATE light_shadows.c)
winnow_embed_shaders(winnow-render render/light_shadow_choose.comp)

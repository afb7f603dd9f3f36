target_sources(winnow-render PRIVATE light_shadows.c)

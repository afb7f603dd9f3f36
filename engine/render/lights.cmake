target_sources(winnow-render PRIVATE lights.c)

target_sources(winnow-render PRIVATE skinning.c)

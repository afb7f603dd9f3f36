target_sources(winnow-render PRIVATE identities.c)

target_sources(winnow-render PRIVATE identities.c outlines.c)
winnow_embed_shaders(winnow-render
    render/identities.frag render/outline_edges.frag render/outline_rows.frag)

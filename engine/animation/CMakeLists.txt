target_sources(winnow PRIVATE
    animator.c
    attachments.c
    bounds.c
    clips.c
    heroes.c
    plays.c
    skins.c
    tables.c)

winnow_embed_shaders(winnow
    animation/follow.comp
    animation/play.comp
    animation/vertex.glsl)

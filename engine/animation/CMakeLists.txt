target_sources(winnow PRIVATE
    animator.c
    attachments.c
    bounds.c
    clips.c
    heroes.c
    joints.c
    plays.c
    skins.c
    tables.c)

winnow_embed_shaders(winnow
    animation/follow.comp
    animation/locate.comp
    animation/play.comp
    animation/vertex.glsl)

target_sources(winnow PRIVATE
    bins.c
    edits.c
    gpu_update.c
    set.c
    tiling.c)

winnow_embed_shaders(winnow
    lights/bin.comp
    lights/cull.comp
    lights/edit.comp
    lights/gather.comp
    lights/lookup.glsl
    lights/mask.comp
    lights/update.comp)

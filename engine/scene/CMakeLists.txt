target_sources(winnow PRIVATE
    bulk_move.c
    changes.c
    command_table.c
    gpu_update.c
    model_desc.c
    models.c
    object_store.c
    objects.c
    reservations.c
    scene.c
    snapshot.c
    transforms.c
    upkeep.c)

winnow_embed_shaders(winnow
    scene/edit.comp
    scene/gather.comp
    scene/move.comp
    scene/open.comp
    scene/sort_fit.comp
    scene/sort_keys.comp
    scene/sort_place.comp
    scene/sort_plan.comp
    scene/sort_tail.comp
    scene/sweep.comp)

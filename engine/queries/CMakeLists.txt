target_sources(winnow PRIVATE
    icons.c
    proximity.c
    voices.c)

winnow_embed_shaders(winnow
    queries/icons_emit.comp
    queries/icons_few.comp
    queries/icons_gather.comp
    queries/icons_project.comp
    queries/icons_settle.comp
    queries/icons_sift.comp
    queries/proximity_begin.comp
    queries/proximity_count.comp
    queries/proximity_list.comp
    queries/proximity_list_busy.comp
    queries/proximity_place.comp
    queries/proximity_search.comp
    queries/proximity_search_busy.comp
    queries/voices_assign.comp
    queries/voices_choose.comp
    queries/voices_rank.comp)

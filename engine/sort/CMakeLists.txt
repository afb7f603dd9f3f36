target_sources(winnow PRIVATE
    arrays.c
    count.c
    prefix_sum.c
    radix_sort.c
    scratch.c
    select.c
    sort.c)

winnow_embed_shaders(winnow
    sort/copy_pairs.comp
    sort/radix_count.comp
    sort/radix_offsets.comp
    sort/radix_scatter.comp
    sort/select_bucket.comp
    sort/select_count.comp
    sort/select_emit.comp
    sort/select_few.comp
    sort/select_gather.comp
    sort/select_maxima.comp
    sort/select_tally.comp
    sort/sort_few.comp
    sort/spread.comp
    sort/sum_offsets.comp
    sort/sum_tiles.comp)

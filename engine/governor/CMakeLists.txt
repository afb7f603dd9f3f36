target_sources(winnow PRIVATE governor.c)

target_sources(winnow PRIVATE descriptor.c error.c frustum.c governor.c heap.c pool.c)

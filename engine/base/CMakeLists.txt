target_sources(winnow PRIVATE descriptor.c error.c frustum.c governor.c heap.c pool.c
    $<IF:$<BOOL:${WIN32}>,file_windows.c,file_posix.c>)

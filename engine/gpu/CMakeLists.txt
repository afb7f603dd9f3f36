target_sources(winnow PRIVATE
    bindings.c
    buffer.c
    context.c
    driver.c
    image.c
    kernel.c
    legacy.c
    pixel_layout.c
    profiler.c
    program.c
    readback.c
    scope.c
    shader_log.c
    sync.c
    upload_ring.c)

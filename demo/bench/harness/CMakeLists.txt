target_sources(winnow-bench-harness PRIVATE
    ballast.c
    call_counter.c
    clock.c
    findings.c
    idle_pass.c
    in_flight_pass.c
    lead_time.c
    progress.c
    queued_pass.c
    race.c
    schedule.c
    scopes.c
    search.c
    session.c
    statistics.c)
winnow_embed_shaders(winnow-bench-harness bench/ballast.comp)

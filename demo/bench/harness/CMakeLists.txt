target_sources(winnow-bench-harness PRIVATE
    call_counter.c findings.c progress.c race.c scopes.c search.c session.c statistics.c)

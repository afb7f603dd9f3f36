target_sources(winnow PRIVATE cost_fit.c detail.c frame_costs.c governor.c levers.c)

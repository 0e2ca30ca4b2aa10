target_sources(quadproof_harness PRIVATE
    adapter_checks.c
    attribution.c
    counters.c
    driver_variance.c
    excess_color.c
    image_checker.c
    invariance.c
    invariance_process.c
    item_bounds.c
    provenance.c
    same_as_cycle.c
    sampled_drawing.c
    scene_checker.c
    scene_provenance.c
    settings.c)

target_sources(quadproof_harness PRIVATE
    color_models.c
    diagnose.c
    diagnosis.c
    edge_models.c
    flip.c
    least_squares.c
    line_offsets.c
    pixel_samples.c
    regions.c
    rules.c
    shift.c
    strokes.c)

target_sources(quadproof_harness PRIVATE
    background.c
    compare.c
    diff_image.c
    edge_changes.c
    tolerance_validation.c)

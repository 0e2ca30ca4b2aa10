target_sources(quadproof_objects PRIVATE
    bounds.c
    canvas.c
    cluster.c
    emit.c
    frame.c
    frame_cache.c
    frame_driver.c
    label.c
    paint_pass.c
    path.c
    record.c
    run_group.c
    scalable.c
    sequence.c
    solid.c
    transform.c
    validate.c)

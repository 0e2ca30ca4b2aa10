target_sources(quadproof_harness PRIVATE
    assertions.c
    camera.c
    counters.c
    document.c
    expectations.c
    fields.c
    fonts.c
    frames.c
    glyph_placement.c
    items.c
    load.c
    matrix.c
    scene.c
    text_file.c
    text_item.c
    text_segments.c
    yaml_source.c)

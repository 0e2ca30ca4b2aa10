target_sources(quadproof_objects PRIVATE
    admission.c
    baked_shaper.c
    font_shape_cache.c
    graphite.c
    harfbuzz.c
    harfbuzz_probe.c
    options.c
    ot_lookups.c
    ot_match.c
    shape_cache.c
    shaper.c
    unicode.c)

target_sources(quadproof_harness PRIVATE
    baked_face.c
    basic_shapes.c
    freetype_face.c
    glyph_bitmap.c
    glyph_rasterizer.c
    painter.c
    path_measure.c
    polygon.c
    reference.c
    scalable_glyph.c
    sequence_text.c
    straight_text.c
    surface.c
    transform.c)

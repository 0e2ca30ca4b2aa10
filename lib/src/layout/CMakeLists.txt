target_sources(quadproof_objects PRIVATE
    align.c
    builder.c
    decorate.c
    fallback.c
    glyph_closure.c
    hit_test.c
    ink.c
    itemize.c
    layout.c
    ligature_split.c
    line.c
    spacing.c
    text.c
    wrap.c)

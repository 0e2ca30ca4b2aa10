target_sources(quadproof_harness PRIVATE
    baked_font.c
    bmfont.c
    charset.c
    fit.c
    ftx.c
    kerning.c
    output_set.c
    pack.c
    preview.c
    skyline.c)

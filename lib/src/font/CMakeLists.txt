target_sources(quadproof_objects PRIVATE
    baked/baked_face.c
    baked/bitmap_font.c
    baked/bmfont.c
    baked/bmfont_binary.c
    baked/bmfont_tags.c
    baked/bmfont_text.c
    baked/bmfont_xml.c
    baked/decimal.c
    baked/ftx.c
    baked/image_font.c
    baked/mapped_file.c
    baked/page.c
    baked/png_page.c
    baked/txf.c
    font.c
    library.c
    opentype_face.c)

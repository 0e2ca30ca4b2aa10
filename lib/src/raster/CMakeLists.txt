# The functions that pass 32-byte vectors are all inlined, so their calling convention is irrelevant.
set_source_files_properties(affine_sampler.c TARGET_DIRECTORY quadproof_objects
    PROPERTIES COMPILE_OPTIONS -Wno-psabi)

target_sources(quadproof_objects PRIVATE
    affine_sampler.c
    baked_raster.c
    bitmap_ops.c
    blur.c
    color_raster.c
    curve_table.c
    curves.c
    dilate.c
    field_raster.c
    fixed_sampler.c
    glyph_image.c
    gradient.c
    opentype_raster.c
    outline.c
    outline_union.c
    overlap_correction.c
    overlap_filter.c
    rasterize.c
    resample.c
    sampler.c
    scaled_outline.c
    sdf.c
    sdf_seeds.c)

# These options change no result. They let loops with square roots and selections vectorize.
set_source_files_properties(blur.c dilate.c gradient.c overlap_correction.c overlap_filter.c
    resample.c sdf.c sdf_seeds.c
    TARGET_DIRECTORY quadproof_objects
    PROPERTIES COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math")

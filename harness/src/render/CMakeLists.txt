target_sources(quadproof_harness PRIVATE
    adapter_fonts.c
    adapter_renderer.c
    cubes.c
    frame_reduction.c
    layout_segments.c
    reduced_frame.c
    edge_colors.c
    list_digest.c
    quad_mapping.c
    render_context.c
    scene_renderer.c
    sequence_builder.c
    solid_geometry.c
    text_reduction.c
    texture_recorder.c
    tolerance_estimate.c)

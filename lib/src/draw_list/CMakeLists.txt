target_sources(quadproof_objects PRIVATE
    backend_traits.c
    builder.c)

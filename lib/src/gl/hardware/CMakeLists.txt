target_sources(quadproof_objects PRIVATE backend.c)

target_sources(quadproof_objects PRIVATE blender.c tile.c tiler.c)

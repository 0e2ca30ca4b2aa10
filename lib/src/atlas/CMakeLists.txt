target_sources(quadproof_objects PRIVATE
    atlas.c
    bitmap_cache.c
    eviction_policy.c
    packer_grid.c
    packer_shelf.c
    packer_skyline.c
    pages.c
    preload_queue.c
    slot_cache.c
    strategy.c
    strike.c)

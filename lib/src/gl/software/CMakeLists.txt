target_sources(quadproof_objects PRIVATE
    backend.c
    band_drawer.c
    driver_traits.c
    host_target.c
    proxy_framebuffer.c
    rect_drawer.c
    tiled_texture.c)

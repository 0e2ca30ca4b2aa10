target_sources(quadproof_support PRIVATE
    directory_walk.c
    error.c
    files.c
    fonts/cache.c
    fonts/finder.c
    image/image.c
    image/metadata.c
    image/png_file.c
    json.c
    memory.c
    names.c
    offscreen/egl.c
    offscreen/offscreen.c
    offscreen/osmesa.c
    parallel.c
    string_list.c
    string_map.c)

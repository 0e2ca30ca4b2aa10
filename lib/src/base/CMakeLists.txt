target_sources(quadproof_objects PRIVATE
    array.c
    context.c
    heap.c
    table.c)

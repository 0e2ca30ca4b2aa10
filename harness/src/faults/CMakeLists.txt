target_sources(quadproof_harness PRIVATE
    draw_list_copy.c
    fault_injector.c
    faults.c
    gl_faults.c)

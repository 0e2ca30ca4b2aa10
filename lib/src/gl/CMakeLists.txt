target_sources(quadproof_objects PRIVATE
    api.c
    blend_state.c
    program.c
    program_state.c
    quad_drawer.c
    renderer.c
    state.c
    state_table.c
    texture.c
    texture_table.c)
add_subdirectory(hardware)
add_subdirectory(software)

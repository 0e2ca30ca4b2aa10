quadproof_trace_coverage(quadproof_objects)

set(formats ftx txf bmfont)
set(suffixes ftx txf fnt)
foreach(format suffix IN ZIP_LISTS formats suffixes)
    quadproof_add_fuzzer(${format} quadproof_objects baked_font.c)
    target_compile_definitions(fuzz_${format} PRIVATE FONT_NAME="input.${suffix}")
    target_link_options(fuzz_${format} PRIVATE LINKER:--wrap=qp_file_map,--wrap=qp_file_unmap)
endforeach()

set(fonts ${PROJECT_SOURCE_DIR}/golden/baked/fonts)
quadproof_add_seed(ftx ${fonts}/serif.ftx)
quadproof_add_seed(txf ${fonts}/pixel.txf)
quadproof_add_seed(bmfont ${fonts}/encoded.fnt ${fonts}/encoded.tga)
foreach(font msdf mtsdf)
    quadproof_add_seed(bmfont ${fonts}/${font}.json ${fonts}/${font}.png)
endforeach()
foreach(font icons outlined packed pixel sdf)
    quadproof_add_seed(bmfont ${fonts}/${font}.fnt ${fonts}/${font}.png)
endforeach()

add_library(fuzz_validator STATIC validator.c)
quadproof_target_defaults(fuzz_validator)
target_include_directories(fuzz_validator PUBLIC . ../include)
target_link_libraries(fuzz_validator PRIVATE PkgConfig::QP_LIB_DEPS)

# The scene files are good seeds, because they contain text in many scripts.
foreach(name canvas layout)
    quadproof_add_fuzzer(${name} quadproof_objects ${name}.c input.c)
    quadproof_trace_coverage(fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE fuzz_validator quadproof_fixture)
    target_compile_definitions(fuzz_${name} PRIVATE BAKED_FONTS="${fonts}")
    quadproof_seed_with_scenes(${name})
endforeach()

# An empty input selects the intact tables, so this target needs no seed.
quadproof_add_fuzzer(ot_lookups quadproof_objects ot_lookups.c)
target_link_libraries(fuzz_ot_lookups PRIVATE shape_cache_fixture)

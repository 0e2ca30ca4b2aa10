pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_file(QUADPROOF_EXAMPLE_FONT DejaVuSans.ttf PATHS /usr/share/fonts /usr/local/share/fonts
    PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)

# quadproof_add_unit_tests(AREA NAMES name... LIBRARIES library...)
# Builds each NAME_test.c of the current directory as the cmocka program and CTest test AREA.NAME.
function(quadproof_add_unit_tests area)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "NAMES;LIBRARIES")
    foreach(name IN LISTS arg_NAMES)
        set(target ${area}_${name}_test)
        add_executable(${target} ${name}_test.c)
        quadproof_target_defaults(${target})
        target_link_libraries(${target} PRIVATE ${arg_LIBRARIES} PkgConfig::CMOCKA)
        add_test(NAME ${area}.${name} COMMAND ${target})
        set_tests_properties(${area}.${name} PROPERTIES LABELS unit)
    endforeach()
endfunction()

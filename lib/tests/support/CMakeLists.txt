pkg_check_modules(FONTCONFIG REQUIRED IMPORTED_TARGET fontconfig)

add_library(quadproof_fixture STATIC fixture.c fixture_fonts.c fixture_text.c spy.c)
quadproof_target_defaults(quadproof_fixture)
target_include_directories(quadproof_fixture PUBLIC . ../../include)
target_link_libraries(quadproof_fixture PRIVATE PkgConfig::FONTCONFIG PkgConfig::CMOCKA)

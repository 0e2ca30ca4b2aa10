# Runs the library's examples and compares their images with goldens.
# The arguments are the example's images, and then optionally FONTS and the file names of its fonts.
function(quadproof_add_example_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" FONTS)
    set(fonts ${QUADPROOF_EXAMPLE_FONT})
    if(arg_FONTS)
        set(fonts)
    endif()
    foreach(font IN LISTS arg_FONTS)
        find_file(QUADPROOF_FONT_${font} ${font} PATHS /usr/share/fonts /usr/local/share/fonts
            PATH_SUFFIXES truetype/dejavu truetype/noto opentype/noto dejavu noto noto-cjk TTF)
        list(APPEND fonts ${QUADPROOF_FONT_${font}})
    endforeach()
    if(NOT TARGET example_${name})
        add_test(NAME example.${name} COMMAND sh -c
            "echo 'The examples were not built: install libosmesa6-dev or libegl-dev'; exit 1")
        return()
    endif()
    add_test(NAME example.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/example_test.sh
        $<TARGET_FILE:quadproof_cli> $<TARGET_FILE:example_${name}>
        ${PROJECT_SOURCE_DIR}/golden/examples/${name}.png ${fonts} -- ${arg_UNPARSED_ARGUMENTS})
endfunction()

quadproof_add_example_test(editor editor.png)
quadproof_add_example_test(hello hello.png)
quadproof_add_example_test(terminal terminal.png
    FONTS DejaVuSansMono.ttf NotoSansCJK-Regular.ttc NotoColorEmoji.ttf)
quadproof_add_example_test(map map.png)
quadproof_add_example_test(texture through-texture.png direct.png)

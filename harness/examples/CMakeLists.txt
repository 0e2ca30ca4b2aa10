include(CheckLanguage)
check_language(CXX)
pkg_check_modules(QP_IMGUI IMPORTED_TARGET imgui)
# Dear ImGui loads its GL functions from libGL, which cannot reach an OSMesa context.
if(NOT CMAKE_CXX_COMPILER OR NOT QP_IMGUI_FOUND OR NOT QUADPROOF_HAS_EGL
        OR NOT QUADPROOF_EXAMPLE_FONT)
    message(STATUS
        "The Dear ImGui example needs a C++ compiler, libimgui-dev, libegl-dev and DejaVu Sans")
    return()
endif()
enable_language(CXX)

add_executable(imgui-text imgui_text.cpp)
quadproof_target_defaults(imgui-text)
target_link_libraries(imgui-text PRIVATE quadproof::test PkgConfig::QP_IMGUI ${CMAKE_DL_LIBS})
add_test(NAME example.imgui
    COMMAND imgui-text ${CMAKE_CURRENT_SOURCE_DIR}/golden imgui-out ${QUADPROOF_EXAMPLE_FONT})
set_tests_properties(example.imgui PROPERTIES LABELS example)

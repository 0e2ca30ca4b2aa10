# quadproof_add_adapter(TARGET SOURCE...)
# Builds a module that hides the static libraries inside it.
function(quadproof_add_adapter target)
    add_library(${target} MODULE ${ARGN})
    quadproof_target_defaults(${target})
    set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
    set_target_properties(${target} PROPERTIES PREFIX "" LINK_DEPENDS ${exports})
    target_link_libraries(${target} PRIVATE quadproof::adapter)
    target_link_options(${target} PRIVATE LINKER:--version-script=${exports} LINKER:--as-needed)
endfunction()

# Builds the adapter that `--renderer NAME` loads, as the target NAME_adapter_module.
function(quadproof_add_shipped_adapter name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    set(target ${name}_adapter_module)
    quadproof_add_adapter(${target} ${arg_SOURCES})
    target_link_libraries(${target} PRIVATE ${arg_LIBRARIES})
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/quadproof/adapters)
    add_dependencies(quadproof_cli ${target})
    set_property(TARGET quadproof_cli APPEND PROPERTY QUADPROOF_SHIPPED_ADAPTERS ${target})
endfunction()

# The benchmark also uses the tracer for scenes.
add_library(quadproof_tracer STATIC quadproof/draw_list_tracer.c)
quadproof_target_defaults(quadproof_tracer)
set_target_properties(quadproof_tracer PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(quadproof_tracer PUBLIC ../src)
target_link_libraries(quadproof_tracer PUBLIC quadproof_support)

quadproof_add_shipped_adapter(quadproof SOURCES quadproof/adapter.c quadproof/recorder.c
    LIBRARIES quadproof_tracer)
target_compile_definitions(quadproof_adapter_module PRIVATE RENDERER_VERSION="${PROJECT_VERSION}")

pkg_check_modules(QP_PANGO IMPORTED_TARGET pangocairo pangofc)
if(QP_PANGO_FOUND AND QUADPROOF_BENCH)
    quadproof_add_shipped_adapter(pango SOURCES pango/adapter.c LIBRARIES PkgConfig::QP_PANGO)
endif()

# The other adapters are optional, and call GL through libGL, which works only with EGL.
if(NOT egl IN_LIST QUADPROOF_BACKENDS)
    return()
endif()

pkg_check_modules(QP_STB IMPORTED_TARGET stb gl)
if(QP_STB_FOUND)
    quadproof_add_shipped_adapter(stb SOURCES stb/adapter.c stb/text_renderer.c
        LIBRARIES PkgConfig::QP_STB m)
endif()

find_program(QP_CXX NAMES c++ g++ clang++)
if(NOT QP_CXX AND NOT CMAKE_CXX_COMPILER)
    return()
endif()
enable_language(CXX)

pkg_check_modules(QP_FTGL IMPORTED_TARGET ftgl gl)
if(QP_FTGL_FOUND)
    quadproof_add_shipped_adapter(ftgl SOURCES ftgl/adapter.cpp LIBRARIES PkgConfig::QP_FTGL)
    target_compile_definitions(ftgl_adapter_module PRIVATE RENDERER_VERSION="${QP_FTGL_ftgl_VERSION}")
endif()

pkg_check_modules(QP_IMGUI IMPORTED_TARGET imgui gl)
if(QP_IMGUI_FOUND)
    quadproof_add_shipped_adapter(imgui SOURCES imgui/adapter.cpp
        LIBRARIES PkgConfig::QP_IMGUI ${CMAKE_DL_LIBS})
endif()

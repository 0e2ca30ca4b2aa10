set(QP_LIB_MODULES freetype2 harfbuzz icu-uc libxxhash libpng expat jansson pixman-1
    CACHE INTERNAL "What libquadproof links, by its names in pkg-config")
pkg_check_modules(QP_LIB_DEPS REQUIRED IMPORTED_TARGET ${QP_LIB_MODULES})

# Objects first, so that unit tests reach the internals even when the library is shared.
add_library(quadproof_objects OBJECT)
quadproof_target_defaults(quadproof_objects)
set_target_properties(quadproof_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(quadproof_objects PUBLIC include src)
target_compile_definitions(quadproof_objects PRIVATE QP_VERSION="${PROJECT_VERSION}")
target_link_libraries(quadproof_objects PUBLIC PkgConfig::QP_LIB_DEPS m)

# Each directory includes only those before it.
foreach(directory base font raster shape layout draw_list compositor atlas draw gl)
    add_subdirectory(src/${directory})
endforeach()

add_library(quadproof $<TARGET_OBJECTS:quadproof_objects>)
add_library(quadproof::quadproof ALIAS quadproof)
set_target_properties(quadproof PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(quadproof PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(quadproof PUBLIC c_std_11)
target_link_libraries(quadproof PRIVATE PkgConfig::QP_LIB_DEPS m)
target_link_options(quadproof PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--exclude-libs=ALL)

if(QUADPROOF_TESTS)
    add_subdirectory(examples)
    add_subdirectory(tests)
    add_subdirectory(fuzz)
endif()

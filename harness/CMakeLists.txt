find_package(Threads REQUIRED)
pkg_check_modules(QP_HARNESS_DEPS REQUIRED IMPORTED_TARGET
    libpng zlib yaml-0.1 jansson pixman-1 fontconfig freetype2 harfbuzz cglm libxxhash)

# <quadproof/adapter.h>, for adapters, which link nothing of quadproof.
add_library(quadproof_adapter INTERFACE)
add_library(quadproof::adapter ALIAS quadproof_adapter)
target_include_directories(quadproof_adapter INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib/include>)

# Plumbing that the harness shares with the benchmark. It is included as "support/NAME.h".
add_library(quadproof_support STATIC)
quadproof_target_defaults(quadproof_support)
target_include_directories(quadproof_support PUBLIC .)
target_compile_definitions(quadproof_support PUBLIC _GNU_SOURCE)
target_link_libraries(quadproof_support
    PUBLIC quadproof::quadproof quadproof::adapter PkgConfig::QP_HARNESS_DEPS m
    PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
add_subdirectory(support)

add_library(quadproof_harness STATIC)
quadproof_target_defaults(quadproof_harness)
target_include_directories(quadproof_harness PUBLIC src)
target_link_libraries(quadproof_harness PUBLIC quadproof_support)
# Loops with square roots and conditions are vectorized only with these options, which change no value.
target_compile_options(quadproof_harness PRIVATE -fno-math-errno -fno-trapping-math)
foreach(directory scene render reference compare diagnose faults bake results report check runner conform
        capture)
    add_subdirectory(src/${directory})
endforeach()

# bin/quadproof runs `diff`, and executes libexec/quadproof/quadproof for the other commands.
add_library(quadproof_cli_common OBJECT)
quadproof_target_defaults(quadproof_cli_common)
target_link_libraries(quadproof_cli_common PUBLIC quadproof_harness)
quadproof_add_program(quadproof_cli quadproof)
quadproof_add_program(quadproof_cli_full quadproof)
set_target_properties(quadproof_cli_full PROPERTIES RUNTIME_OUTPUT_DIRECTORY
    $<PATH:GET_PARENT_PATH,$<TARGET_FILE_DIR:quadproof_cli>>/libexec/quadproof)
add_subdirectory(src/cli)
target_link_libraries(quadproof_cli PRIVATE quadproof_cli_common)
target_link_libraries(quadproof_cli_full PRIVATE quadproof_cli_common)
target_link_options(quadproof_cli PRIVATE LINKER:--as-needed)
add_dependencies(quadproof_cli quadproof_cli_full quadproof_capture_preload)
add_executable(quadproof::cli ALIAS quadproof_cli)
add_subdirectory(adapters)

# Always shared: only so does it hide the harness inside it from the program under test.
set_target_properties(quadproof_support quadproof_harness PROPERTIES POSITION_INDEPENDENT_CODE ON)
add_library(quadproof_test SHARED)
add_subdirectory(src/test_api)
add_library(quadproof::test ALIAS quadproof_test)
quadproof_target_defaults(quadproof_test)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/src/test_api/exports.map)
set_target_properties(quadproof_test PROPERTIES
    OUTPUT_NAME quadproof-test LINK_DEPENDS ${exports}
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(quadproof_test PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib/include>)
target_link_libraries(quadproof_test PRIVATE quadproof_harness)
target_link_options(quadproof_test PRIVATE
    LINKER:--version-script=${exports} LINKER:--gc-sections LINKER:--as-needed)
# Whoever links it needs `quadproof accept` too.
add_dependencies(quadproof_test quadproof_cli)

include(cmake/CaptureTests.cmake)
include(cmake/ConformanceTests.cmake)
include(cmake/GoldenTests.cmake)
include(cmake/ProgramTests.cmake)
if(QUADPROOF_TESTS)
    add_subdirectory(examples)
    add_subdirectory(tests)
    add_subdirectory(fuzz)
endif()

# A project with an adapter in C11 and one in C++11, both for the installed template's renderer.
cmake_minimum_required(VERSION 4.4)
project(adapters C CXX)

find_package(quadproof 0.2 REQUIRED COMPONENTS test)
find_package(PkgConfig REQUIRED)
pkg_check_modules(RENDERER REQUIRED IMPORTED_TARGET stb gl)

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 11)
add_compile_options(-fvisibility=hidden -pedantic -Wall -Werror)
link_libraries(quadproof::adapter PkgConfig::RENDERER m)
add_library(c_adapter MODULE adapter.c text_renderer.c)
add_library(cxx_adapter MODULE adapter.cpp text_renderer.c)

enable_testing()
quadproof_add_conformance_tests(c_adapter)

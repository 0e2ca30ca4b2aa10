cmake_minimum_required(VERSION 4.4)
project(quadproof VERSION 0.2.0 LANGUAGES C
    DESCRIPTION "OpenGL text rendering that is proved and timed without a GPU")

set(minimum_version_GNU 16)
set(minimum_version_Clang 22)
if(CMAKE_C_COMPILER_VERSION VERSION_LESS "${minimum_version_${CMAKE_C_COMPILER_ID}}")
    message(FATAL_ERROR "quadproof needs GCC ${minimum_version_GNU} or Clang ${minimum_version_Clang}, but "
        "${CMAKE_C_COMPILER} is ${CMAKE_C_COMPILER_VERSION}. Name another in CC, for a new build directory")
endif()

include(CMakeDependentOption)
if(PROJECT_IS_TOP_LEVEL)
    option(BUILD_SHARED_LIBS "Build libquadproof as a shared library" OFF)
endif()
option(QUADPROOF_HARNESS "Build the quadproof program and libquadproof-test" ON)
cmake_dependent_option(QUADPROOF_BENCH "Build quadproof-bench"
    ${PROJECT_IS_TOP_LEVEL} QUADPROOF_HARNESS OFF)
cmake_dependent_option(QUADPROOF_TESTS "Build the tests and examples"
    ${PROJECT_IS_TOP_LEVEL} QUADPROOF_HARNESS OFF)
option(QUADPROOF_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(QUADPROOF_FUZZ "Add the libFuzzer targets to the tests; needs Clang and a sanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_package(PkgConfig REQUIRED)
include(cmake/Drivers.cmake)
include(cmake/Targets.cmake)
if(QUADPROOF_TESTS)
    enable_testing()
    include(cmake/Fuzz.cmake)
    include(cmake/UnitTests.cmake)
endif()

add_subdirectory(lib)
if(QUADPROOF_HARNESS)
    add_subdirectory(harness)
endif()
if(QUADPROOF_BENCH)
    add_subdirectory(bench)
endif()

if(QUADPROOF_INSTALL)
    include(cmake/Install.cmake)
endif()
if(QUADPROOF_INSTALL AND PROJECT_IS_TOP_LEVEL)
    include(cmake/Package.cmake)
endif()
if(QUADPROOF_TESTS)
    add_subdirectory(tests)
endif()

# Somebody's project that depends on quadproof: an installed one, or that at the Git URL FETCH.
cmake_minimum_required(VERSION 4.4)
project(consumer C)

if(FETCH)
    include(FetchContent)
    FetchContent_Declare(quadproof GIT_REPOSITORY "${FETCH}" GIT_TAG main)
    FetchContent_MakeAvailable(quadproof)
else()
    find_package(quadproof 0.1 REQUIRED COMPONENTS test)
endif()

add_executable(hello_test hello_test.c)
target_link_libraries(hello_test PRIVATE quadproof::quadproof quadproof::test)

enable_testing()
add_test(NAME hello COMMAND hello_test "$ENV{FONT}" ${CMAKE_CURRENT_SOURCE_DIR}/expected)
quadproof_add_golden_tests(golden)

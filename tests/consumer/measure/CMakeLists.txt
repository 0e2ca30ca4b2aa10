# A project in C++ alone, which needs only the library.
cmake_minimum_required(VERSION 4.4)
project(measure CXX)

find_package(quadproof 0.1 REQUIRED)
add_executable(measure measure.cpp)
target_link_libraries(measure PRIVATE quadproof::quadproof)

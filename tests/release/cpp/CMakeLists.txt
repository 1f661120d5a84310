cmake_minimum_required(VERSION 3.21)
project(written_for_0_1 LANGUAGES CXX)

find_package(carom 0.1 REQUIRED)

add_executable(program program.cpp)
target_link_libraries(program PRIVATE carom::carom)
target_compile_options(program PRIVATE -ffp-contract=off)

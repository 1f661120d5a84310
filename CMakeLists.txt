cmake_minimum_required(VERSION 3.21)
project(carom VERSION 0.1.0 DESCRIPTION "Exact collisions of discs in two dimensions" LANGUAGES CXX)

option(CAROM_APPS "Build the carom command" ${PROJECT_IS_TOP_LEVEL})
option(CAROM_TESTS "Build the tests" OFF)
option(CAROM_BENCH "Build the benchmarks" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/targets.cmake)

foreach(layer core scene io)
  add_subdirectory(src/${layer})
endforeach()

add_library(carom INTERFACE)
add_library(carom::carom ALIAS carom)
target_link_libraries(carom INTERFACE carom_io carom_scene carom_core)

if(CAROM_APPS)
  add_subdirectory(src/render)
  add_subdirectory(src/media)
  add_subdirectory(apps)
endif()
if(CAROM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(CAROM_BENCH)
  add_subdirectory(bench)
endif()

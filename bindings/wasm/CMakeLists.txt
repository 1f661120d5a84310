# Configure with `--toolchain toolchain.cmake`; `npm run build` in web/ does.
cmake_minimum_required(VERSION 3.21)
project(carom_wasm LANGUAGES CXX)

get_filename_component(carom_SOURCE_DIR ../.. ABSOLUTE)
include(${carom_SOURCE_DIR}/cmake/targets.cmake)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# carom_wasm_module(name a.cpp) makes name.wasm at the top of the build folder. It exports the functions that have
# the attribute `export_name`; call `_initialize` first.
function(carom_wasm_module name)
  add_executable(${name} ${ARGN})
  carom_configure(${name})
  set_target_properties(${name} PROPERTIES SUFFIX .wasm POSITION_INDEPENDENT_CODE OFF
                                           RUNTIME_OUTPUT_DIRECTORY ${carom_wasm_BINARY_DIR})
  target_compile_definitions(${name} PRIVATE NDEBUG)
  target_link_options(${name} PRIVATE -mexec-model=reactor LINKER:--strip-all,--stack-first,-z,stack-size=1048576)
endfunction()

set(src ${carom_SOURCE_DIR}/src)
file(GLOB hot CONFIGURE_DEPENDS ${src}/core/*.cpp ${src}/render/*.cpp)
list(FILTER hot EXCLUDE REGEX "(_avx2|/tiles[^/]*|/threaded_[^/]*|/svg[^/]*)\\.cpp$")
file(GLOB cold CONFIGURE_DEPENDS ${src}/scene/*.cpp ${src}/io/json_*.cpp)
list(FILTER cold EXCLUDE REGEX "/builtin_scenes\\.cpp$")
list(APPEND cold carry_over.cpp host.cpp scene_exports.cpp shot_exports.cpp view_exports.cpp world_exports.cpp)

include(${src}/scene/builtin_scenes.cmake)
set_target_properties(carom_builtin_scenes PROPERTIES POSITION_INDEPENDENT_CODE OFF)

carom_wasm_module(carom ${hot} ${cold})
target_link_libraries(carom PRIVATE carom_builtin_scenes)
set_source_files_properties(${hot} PROPERTIES COMPILE_OPTIONS -O2)
set_source_files_properties(${cold} PROPERTIES COMPILE_OPTIONS -Os)
target_link_options(carom PRIVATE -O2 LINKER:--export=__stack_pointer,--max-memory=2147483648)

add_subdirectory(dropin)

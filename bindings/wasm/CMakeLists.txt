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

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/dropin/CMakeLists.txt)
  add_subdirectory(dropin)
endif()

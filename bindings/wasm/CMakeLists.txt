# Configure with `--toolchain toolchain.cmake`; `npm run build` in web/ does.
cmake_minimum_required(VERSION 3.21)
project(carom_wasm LANGUAGES CXX)

get_filename_component(carom_SOURCE_DIR ../.. ABSOLUTE)
include(${carom_SOURCE_DIR}/cmake/targets.cmake)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
find_program(WASM_OPT wasm-opt REQUIRED)

# carom_wasm_module(name a.cpp) makes name.wasm at the top of the build folder. It exports the functions that have
# the attribute `export_name`; call `_initialize` first.
function(carom_wasm_module name)
  add_executable(${name} ${ARGN} ${carom_wasm_SOURCE_DIR}/runtime.cpp)
  carom_configure(${name})
  set_target_properties(${name} PROPERTIES SUFFIX .wasm POSITION_INDEPENDENT_CODE OFF
                                           RUNTIME_OUTPUT_DIRECTORY ${carom_wasm_BINARY_DIR})
  target_compile_definitions(${name} PRIVATE NDEBUG)
  target_link_options(${name} PRIVATE -mexec-model=reactor LINKER:--strip-all,--stack-first,-z,stack-size=1048576)
  # The lowest kilobyte is the far end of the stack, so offsets may be folded into loads and stores.
  add_custom_command(TARGET ${name} POST_BUILD COMMAND ${WASM_OPT} -Oz --low-memory-unused --zero-filled-memory
                                                       --strip-target-features
                                                       $<TARGET_PROPERTY:${name},WASM_OPT_FLAGS>
                                                       $<TARGET_FILE:${name}> -o $<TARGET_FILE:${name}>)
endfunction()

# carom_wasm_layer(module core -O2 "core/*.cpp" ...) adds those files of src/ to a module, as one translation unit.
# It leaves out the files that an earlier layer of the module has taken.
function(carom_wasm_layer module name options)
  list(TRANSFORM ARGN PREPEND ${carom_SOURCE_DIR}/src/ OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "(_avx2|/tiles[^/]*|/thread[^/]*|/svg[^/]*|/builtin_scenes|/checkpoint_file)\\.cpp$")
  if(options MATCHES CAROM_MINIMAL_BUILD)
    list(FILTER sources EXCLUDE REGEX "/core/fast/")
  endif()
  list(REMOVE_ITEM sources "" ${${module}_taken})
  set(${module}_taken ${${module}_taken} ${sources} PARENT_SCOPE)
  add_library(${module}_${name} OBJECT ${sources})
  carom_configure(${module}_${name})
  set_target_properties(${module}_${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF UNITY_BUILD ON
                                                     UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${module}_${name} PRIVATE -DNDEBUG -flto ${options})
  target_link_libraries(${module} PRIVATE ${module}_${name})
endfunction()

include(${carom_SOURCE_DIR}/src/scene/builtin_scenes.cmake)
set_target_properties(carom_builtin_scenes PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_compile_options(carom_builtin_scenes PRIVATE -Oz)

carom_wasm_module(carom checkpoint_exports.cpp driven_exports.cpp force_exports.cpp grab_exports.cpp host.cpp
                  json_runtime.cpp pair_finder.cpp query_exports.cpp scene_exports.cpp shot_exports.cpp
                  view_exports.cpp world_exports.cpp)
# The download's size counts, so all is built for size but the code that runs for each contact or each pixel.
carom_wasm_layer(carom solver -O2 "core/pile/bulk.cpp" "core/pile/pairs.cpp" "core/pile/roster.cpp"
                 "core/pile/correction.cpp" "core/pile/forces.cpp" "core/pile/commit.cpp")
carom_wasm_layer(carom rounds -O2 "core/fast/rounds/kernel_*.cpp" "core/fast/rounds/neighbours.cpp")
carom_wasm_layer(carom buckets -Os "core/fast/rounds/bucket_runner.cpp" "core/fast/rounds/forecaster.cpp")
carom_wasm_layer(carom events -Os "core/loop/kernel_*.cpp" "core/loop/calendar.cpp" "core/search/grid.cpp"
                 "core/search/cell_lists.cpp" "core/motion/falling.cpp" "core/motion/curved_paths.cpp"
                 "core/shape/*.cpp" "core/contact/resolve.cpp" "core/pile/rows.cpp" "core/pile/flight_check.cpp"
                 "core/pile/impacts.cpp" "core/pile/hand_over.cpp" "core/pile/precise.cpp" "core/pile/envelope.cpp"
                 "core/pile/verlet_list.cpp")
carom_wasm_layer(carom frames -Os "render/raster.cpp" "render/pen.cpp" "render/draw_list_builder.cpp" "links/*.cpp")
carom_wasm_layer(carom core -Oz "core/*.cpp")
carom_wasm_layer(carom render -Oz "render/*.cpp")
carom_wasm_layer(carom live -Oz "live/*.cpp")
carom_wasm_layer(carom scene -Oz "scene/*.cpp")
carom_wasm_layer(carom text -Oz "text/*.cpp")
carom_wasm_layer(carom json -Oz "io/json/*.cpp")
carom_wasm_layer(carom checkpoint -Oz "io/checkpoint/*.cpp")
target_compile_options(carom PRIVATE -Oz -flto)
target_link_libraries(carom PRIVATE carom_builtin_scenes)
# Large functions stay apart, so that those which a scene's start does not call can load later (web/scripts/opening.js).
# With -O in the link, clang would first run wasm-opt by itself, and merge them.
set_target_properties(carom PROPERTIES WASM_OPT_FLAGS --one-caller-inline-max-function-size=100)
target_link_options(carom PRIVATE -flto LINKER:--export=__stack_pointer,--max-memory=2147483648
                    LINKER:--keep-section=target_features
                    LINKER:--wrap=snprintf,--wrap=strtod,--wrap=strtoll,--wrap=strtoull)

add_subdirectory(dropin)

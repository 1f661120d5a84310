# Settings for every target of ours. Fused multiply-add would change the bits from one machine to the next.
function(carom_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${carom_SOURCE_DIR}/include>
                                       PRIVATE ${carom_SOURCE_DIR}/src)
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow
                                           -Wno-missing-field-initializers -Wno-psabi)
  # Otherwise GCC inlines no exported function into position-independent code, since a loader might replace it.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(${target} PRIVATE -mno-fma)
    # On Windows, GCC puts AVX vectors on a stack that it does not align for them.
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
      target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
    endif()
  endif()
endfunction()

# carom_layer(scene a.cpp b.cpp) makes the static library carom_scene. Headers and the templates that they bring take
# half of the compiler's time, so the files are compiled as one unit.
function(carom_layer name)
  add_library(carom_${name} STATIC ${ARGN})
  carom_configure(carom_${name})
  set_target_properties(carom_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# carom_small_layer(measure scene a.cpp) makes carom_measure, whose few files join the unit and archive of carom_scene.
function(carom_small_layer name host)
  target_sources(carom_${host} PRIVATE ${ARGN})
  add_library(carom_${name} INTERFACE)
  target_link_libraries(carom_${name} INTERFACE carom_${host})
endfunction()

# Saves a third of the compiler's time on code that gains little from more. It stops short of -O0, because the linker
# may pick this target's copies of shared templates for the whole program.
function(carom_optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()

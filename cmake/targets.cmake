# Settings for every target of ours. Fused multiply-add would change the bits from one machine to the next.
function(carom_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${carom_SOURCE_DIR}/include>
                                       PRIVATE ${carom_SOURCE_DIR}/src)
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow
                                           -Wno-missing-field-initializers -Wno-psabi)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(${target} PRIVATE -mno-fma)
  endif()
endfunction()

# carom_layer(core a.cpp b.cpp) makes the static library carom_core.
function(carom_layer name)
  add_library(carom_${name} STATIC ${ARGN})
  carom_configure(carom_${name})
  # Headers take most of the compiler's time. The core's files stay apart, so that its kernels build side by side.
  if(NOT name STREQUAL core)
    set_target_properties(carom_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()
endfunction()

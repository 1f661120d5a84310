file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_LIST_DIR} *.cpp)
list(REMOVE_ITEM sources loop/kernel_avx2.cpp)
carom_layer(core ${sources} ../links/links.cpp)

# Headers take most of the compiler's time, so the files are compiled in a few units that build side by side.
set_target_properties(carom_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source ${sources})
  if(source MATCHES "^(world|fast)/")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP world)
  elseif(source MATCHES "^pile/")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP pile)
  elseif(NOT source MATCHES "^loop/kernel_")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP physics)
  endif()
endforeach()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_sources(carom_core PRIVATE loop/kernel_avx2.cpp)
  set_source_files_properties(loop/kernel_avx2.cpp PROPERTIES COMPILE_OPTIONS "-mavx2")
  target_compile_definitions(carom_core PRIVATE CAROM_AVX2)
endif()

find_package(Threads REQUIRED)
target_link_libraries(carom_core PRIVATE Threads::Threads)

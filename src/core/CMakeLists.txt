carom_layer(core
  arena.cpp bulk.cpp calendar.cpp cell_lists.cpp cloth_laws.cpp cloth_motion.cpp cloth_response.cpp cue.cpp
  curved_paths.cpp engine.cpp free_flight.cpp grid.cpp grid_layout.cpp
  gravity_contacts.cpp gravity_kernel.cpp gravity_rest.cpp
  kernel_portable.cpp links.cpp overlap.cpp quartic.cpp raise.cpp system.cpp tally.cpp
  world.cpp world_edits.cpp world_measures.cpp world_shots.cpp world_state.cpp)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_sources(carom_core PRIVATE kernel_avx2.cpp)
  set_source_files_properties(kernel_avx2.cpp PROPERTIES COMPILE_OPTIONS "-mavx2" SKIP_UNITY_BUILD_INCLUSION ON)
  target_compile_definitions(carom_core PRIVATE CAROM_AVX2)
endif()

if(NOT CMAKE_CXX_COMPILER_TARGET MATCHES "wasm")
  find_package(Threads REQUIRED)
  target_sources(carom_core PRIVATE tiles_cut.cpp tiles_scheduler.cpp tiles_window.cpp)
  target_link_libraries(carom_core PRIVATE Threads::Threads)
endif()

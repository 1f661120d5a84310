# The small engine. Its size counts, so the linker drops whatever the exports do not reach.
# carom_small_module(name -O2) builds it with that option for the code that runs for each collision.
function(carom_small_module name optimization)
  set(small -DCAROM_MINIMAL_BUILD -flto -fno-threadsafe-statics -fno-c++-static-destructors)
  carom_wasm_module(${name} allocator.cpp collider.cpp exports.cpp ../pair_finder.cpp)
  carom_wasm_layer(${name} core "${small};${optimization}" "core/*.cpp")
  target_compile_options(${name} PRIVATE ${small} -Os)
  target_link_options(${name} PRIVATE -Oz -flto)
endfunction()

carom_small_module(carom_dropin -O2)
target_sources(carom_dropin PRIVATE raster_exports.cpp ${carom_SOURCE_DIR}/src/render/raster.cpp)

# carom/particles has more script to carry, and its configs seldom have thousands of particles. So it has no rasteriser.
carom_small_module(carom_particles -Oz)

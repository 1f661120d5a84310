# The module inside particles.min.js. Its size counts, so the linker drops whatever the exports do not reach.
file(GLOB core_sources CONFIGURE_DEPENDS ${carom_SOURCE_DIR}/src/core/*.cpp)
list(FILTER core_sources EXCLUDE REGEX "(_avx2|/tiles[^/]*)\\.cpp$")
set(raster_source ${carom_SOURCE_DIR}/src/render/raster.cpp)

carom_wasm_module(carom_dropin collider.cpp exports.cpp runtime.cpp ${core_sources} ${raster_source})
target_compile_definitions(carom_dropin PRIVATE CAROM_BARE)
target_compile_options(carom_dropin PRIVATE -Os -flto -fno-threadsafe-statics -fno-c++-static-destructors)
target_link_options(carom_dropin PRIVATE -Os -flto)

# The module inside particles.min.js. Its size counts, so the linker drops whatever the exports do not reach.
set(small -DCAROM_MINIMAL_BUILD -Os -flto -fno-threadsafe-statics -fno-c++-static-destructors)

carom_wasm_module(carom_dropin collider.cpp exports.cpp runtime.cpp ${carom_SOURCE_DIR}/src/render/raster.cpp)
carom_wasm_layer(carom_dropin core "${small}" "core/*.cpp")
carom_wasm_layer(carom_dropin links "${small}" "links/*.cpp")
target_compile_options(carom_dropin PRIVATE ${small})
target_link_options(carom_dropin PRIVATE -Os -flto)

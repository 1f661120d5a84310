carom_small_layer(media render clip_encoder.cpp gif_palette.cpp png.cpp)
target_link_libraries(carom_render PRIVATE carom_io fmt::fmt ${carom_png_target})

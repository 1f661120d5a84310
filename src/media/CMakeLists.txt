find_package(fmt REQUIRED)
find_package(PNG REQUIRED)

carom_small_layer(media render clip_encoder.cpp gif_palette.cpp png.cpp)
target_link_libraries(carom_render PRIVATE carom_io fmt::fmt PNG::PNG)

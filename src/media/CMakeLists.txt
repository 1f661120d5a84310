find_package(fmt REQUIRED)
find_package(PNG REQUIRED)

carom_layer(media clip_encoder.cpp gif_palette.cpp png.cpp)
target_link_libraries(carom_media PUBLIC carom_render carom_io PRIVATE fmt::fmt PNG::PNG)

carom_layer(scene color.cpp text.cpp validate.cpp)
target_link_libraries(carom_scene PUBLIC carom_core)
include(builtin_scenes.cmake)

# What the window, the browser and Python do to a running world. It is internal, and uses only World's public calls.
carom_layer(live carry_over.cpp collision_log.cpp grab.cpp)
target_link_libraries(carom_live PUBLIC carom_scene)

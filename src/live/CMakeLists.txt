# This internal layer changes a running world for the window, the browser and Python, through World's public calls.
carom_layer(live carry_over.cpp collision_log.cpp disc_plan.cpp grab.cpp)
target_link_libraries(carom_live PUBLIC carom_scene)

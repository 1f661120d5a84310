# This internal layer changes a running world for the window, the browser and Python, through World's public calls.
carom_small_layer(live scene carry_over.cpp collision_log.cpp disc_plan.cpp grab.cpp)

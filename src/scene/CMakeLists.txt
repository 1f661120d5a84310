carom_layer(scene circle_index.cpp color.cpp create_world.cpp crowding.cpp fill.cpp grow.cpp lattice.cpp
                  lattice_fill.cpp layout.cpp packing.cpp racks.cpp random.cpp scatter.cpp shadow_map.cpp spatial_order.cpp
                  tables.cpp taken_space.cpp text.cpp validate.cpp velocities.cpp)
target_link_libraries(carom_scene PUBLIC carom_core)
include(builtin_scenes.cmake)

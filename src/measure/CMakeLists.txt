carom_layer(measure bond_order.cpp displacement.cpp distributions.cpp point_tree.cpp)
target_link_libraries(carom_measure PUBLIC carom_scene)

carom_small_layer(measure scene bond_order.cpp displacement.cpp distributions.cpp only_kind.cpp point_tree.cpp)

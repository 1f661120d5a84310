carom_layer(core links.cpp raise.cpp)

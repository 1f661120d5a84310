carom_layer(text text.cpp)

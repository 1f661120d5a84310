carom_small_layer(text scene text.cpp)

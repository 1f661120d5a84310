carom_layer(io csv_writer.cpp output_file.cpp)
target_link_libraries(carom_io PUBLIC carom_scene)

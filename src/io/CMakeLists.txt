find_package(nlohmann_json 3.11 REQUIRED)

carom_layer(io
  algs4_reader.cpp load_scene.cpp output_file.cpp streamed_file.cpp table_numbers.cpp text_file.cpp
  checkpoint/checkpoint.cpp checkpoint/checkpoint_sections.cpp checkpoint/checkpoint_world.cpp checkpoint/crc32.cpp
  csv/csv_cells.cpp csv/csv_header.cpp csv/csv_reader.cpp csv/csv_writer.cpp
  json/json_keys_reader.cpp json/json_keys_writer.cpp json/json_scene.cpp json/json_text.cpp
  trajectory/dump_reader.cpp trajectory/frame_table.cpp trajectory/trajectory_frame.cpp
  trajectory/trajectory_writer.cpp trajectory/xyz_reader.cpp)
target_link_libraries(carom_io PUBLIC carom_scene)
# Only its headers, so that the installed library does not depend on it.
target_include_directories(carom_io SYSTEM PRIVATE
                           $<TARGET_PROPERTY:nlohmann_json::nlohmann_json,INTERFACE_INCLUDE_DIRECTORIES>)

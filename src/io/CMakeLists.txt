find_package(nlohmann_json 3.11 REQUIRED)

carom_layer(io
  algs4_reader.cpp checkpoint.cpp checkpoint_sections.cpp checkpoint_world.cpp crc32.cpp csv_cells.cpp csv_header.cpp
  csv_reader.cpp csv_writer.cpp dump_reader.cpp frame_table.cpp json_billiards.cpp json_fields.cpp json_reader.cpp
  json_text.cpp json_writer.cpp load_scene.cpp output_file.cpp streamed_file.cpp table_numbers.cpp text_file.cpp
  trajectory_frame.cpp trajectory_writer.cpp xyz_reader.cpp)
target_link_libraries(carom_io PUBLIC carom_scene)
# Only its headers, so that the installed library does not depend on it.
target_include_directories(carom_io SYSTEM PRIVATE
                           $<TARGET_PROPERTY:nlohmann_json::nlohmann_json,INTERFACE_INCLUDE_DIRECTORIES>)

carom_test(io SOURCES algs4_test.cpp billiards_test.cpp checkpoint_test.cpp csv_test.cpp json_test.cpp load_scene_test.cpp
                      keys_test.cpp output_file_test.cpp trajectory_test.cpp LIBRARIES carom)

carom_test(live SOURCES carry_over_test.cpp collision_log_test.cpp grab_test.cpp LIBRARIES carom carom_live)

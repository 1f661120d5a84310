carom_test(measure SOURCES displacement_test.cpp structure_test.cpp LIBRARIES carom)

carom_test(links SOURCES allocation_count.cpp links_test.cpp LIBRARIES carom_core)

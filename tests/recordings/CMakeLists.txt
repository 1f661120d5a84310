carom_test(recordings SOURCES recorded_runs.cpp recordings_test.cpp LIBRARIES carom)

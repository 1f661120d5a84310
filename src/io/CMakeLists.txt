add_library(carom_io INTERFACE)

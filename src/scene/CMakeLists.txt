add_library(carom_scene INTERFACE)

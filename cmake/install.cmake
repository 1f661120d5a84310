# What `cmake --install` installs.
include(${CMAKE_CURRENT_LIST_DIR}/package.cmake)

install(TARGETS carom carom_io carom_measure carom_scene carom_text carom_core EXPORT carom
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(TARGET carom_zlib)
  install(TARGETS carom_zlib EXPORT carom)
endif()
install(DIRECTORY include/carom TYPE INCLUDE)
install(EXPORT carom NAMESPACE carom:: FILE carom-targets.cmake DESTINATION ${package_dir})
install(FILES LICENSE TYPE DOC)

if(TARGET carom_cli)
  install(TARGETS carom_cli)
endif()

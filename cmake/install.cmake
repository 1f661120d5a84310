# The package that find_package(carom) finds.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/carom)

install(TARGETS carom carom_io carom_measure carom_scene carom_text carom_core EXPORT carom
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/carom TYPE INCLUDE)
install(EXPORT carom NAMESPACE carom:: FILE carom-targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(carom-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/carom-config.cmake ${carom_BINARY_DIR}/carom-config-version.cmake DESTINATION ${package_dir})
install(FILES LICENSE TYPE DOC)

if(TARGET carom_cli)
  install(TARGETS carom_cli)
endif()

# `cmake --install`: the command, the libraries, their headers and the files for find_package(cutset).
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/cutset)

install(TARGETS cutset_cli)
install(TARGETS cutset cutset_core cutset_io cutset_picture EXPORT cutset-targets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/cutset TYPE INCLUDE)
install(EXPORT cutset-targets NAMESPACE cutset:: DESTINATION ${package_folder})
write_basic_package_version_file(cutset-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/cutset-config.cmake ${PROJECT_BINARY_DIR}/cutset-config-version.cmake
        DESTINATION ${package_folder})

# The libraries and headers, with files for find_package and pkg-config. All of it works wherever it is moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/topple)

install(TARGETS topple EXPORT topple-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(EMSCRIPTEN)
    install(FILES $<TARGET_FILE:topple_shared> $<TARGET_FILE_DIR:topple_shared>/topple.wasm TYPE BIN)
else()
    install(TARGETS topple_shared EXPORT topple-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endif()
if(WIN32)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/topple.def TYPE LIB)
endif()
install(DIRECTORY include/topple TYPE INCLUDE)
install(EXPORT topple-targets NAMESPACE topple:: DESTINATION ${package_folder})
# No name has been removed, so a game that asks for version 1 still builds.
write_basic_package_version_file(topple-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/topple-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/topple-config-version.cmake
        DESTINATION ${package_folder})

file(RELATIVE_PATH pkgconfig_to_libraries ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH pkgconfig_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
if(system_libraries)
    set(pkgconfig_private "-lm -pthread")
endif()
configure_file(cmake/topple.pc.in topple.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/topple.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

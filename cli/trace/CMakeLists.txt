pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET GLOBAL zlib)
target_link_libraries(topple_cli PUBLIC PkgConfig::ZLIB)
file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(topple_cli PRIVATE ${sources})

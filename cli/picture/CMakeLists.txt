pkg_check_modules(PNG REQUIRED IMPORTED_TARGET GLOBAL libpng)
target_link_libraries(topple_cli PUBLIC PkgConfig::PNG)
file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(topple_cli PRIVATE ${sources})

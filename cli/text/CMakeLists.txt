pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)
target_link_libraries(topple_cli PUBLIC PkgConfig::JANSSON)
file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(topple_cli PRIVATE ${sources})

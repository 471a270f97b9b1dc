pkg_check_modules(YAML REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1)
target_link_libraries(topple_cli PUBLIC PkgConfig::YAML)
file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(topple_cli PRIVATE ${sources})

pkg_check_modules(PICTURE REQUIRED IMPORTED_TARGET GLOBAL libpng cgif freetype2 fontconfig)
target_link_libraries(topple_cli PUBLIC PkgConfig::PICTURE)
file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(topple_cli PRIVATE ${sources})

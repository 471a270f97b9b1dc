pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)
target_link_libraries(topple_cli PUBLIC PkgConfig::JANSSON)
target_sources(topple_cli PRIVATE
    arena.c clock.c encoding.c json.c map.c memory.c number.c output.c path.c spelling.c status.c terminal.c text.c)

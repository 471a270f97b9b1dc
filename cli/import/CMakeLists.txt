pkg_check_modules(IMPORT REQUIRED IMPORTED_TARGET GLOBAL expat nettle zlib libzstd)
target_link_libraries(topple_cli PUBLIC PkgConfig::IMPORT)
file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(topple_cli PRIVATE ${sources})

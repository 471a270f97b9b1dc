pkg_check_modules(PNG REQUIRED IMPORTED_TARGET GLOBAL libpng)
target_link_libraries(topple_cli PUBLIC PkgConfig::PNG)
target_sources(topple_cli PRIVATE
    bodies.c camera.c font.c image.c joints.c list.c overlays.c picture.c raster.c trails.c)

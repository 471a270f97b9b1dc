pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET GLOBAL zlib)
target_link_libraries(topple_cli PUBLIC PkgConfig::ZLIB)
target_sources(topple_cli PRIVATE
    capture.c lines.c live.c names.c reader.c record_read.c record_write.c records.c scene.c shape_text.c trace.c writer.c)
target_include_directories(topple_cli PUBLIC ${PROJECT_SOURCE_DIR}/engine/include)

file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(topple_cli PRIVATE ${sources})
set_source_files_properties(processors.c TARGET_DIRECTORY topple_cli PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)

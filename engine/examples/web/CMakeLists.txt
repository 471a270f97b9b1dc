# The page, with sandbox.mjs and sandbox.wasm beside it, in web/ of the build folder.

add_executable(example_web sandbox.c)
target_link_libraries(example_web PRIVATE topple::topple)
target_link_options(example_web PRIVATE --no-entry ${TOPPLE_MODULE_OPTIONS})
set_target_properties(example_web PROPERTIES
    OUTPUT_NAME sandbox SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/web)
topple_strict_warnings(example_web)
configure_file(index.html ${PROJECT_BINARY_DIR}/web/index.html COPYONLY)

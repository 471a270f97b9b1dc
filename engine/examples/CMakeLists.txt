# Each NAME.c is a program, which the tests run as example_NAME.

file(GLOB examples CONFIGURE_DEPENDS *.c)
foreach(source ${examples})
    get_filename_component(name ${source} NAME_WE)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE topple::topple)
    set_target_properties(example_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
    topple_strict_warnings(example_${name})
    add_test(NAME example_${name} COMMAND example_${name})
endforeach()

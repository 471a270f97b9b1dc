file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(topple_cli_test_support STATIC ${support})
target_include_directories(topple_cli_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(topple_cli_test_support PUBLIC TOPPLE_BIN_DIR="$<TARGET_FILE_DIR:topple_program>")
target_link_libraries(topple_cli_test_support PUBLIC topple_test_support topple_cli)

# Each test_NAME.c is a cmocka program, registered as cli_NAME.
file(GLOB programs CONFIGURE_DEPENDS test_*.c)
foreach(source ${programs})
    string(REGEX REPLACE "^.*/test_(.*)\\.c$" "cli_\\1" name ${source})
    topple_add_test(${name} SOURCES ${source} LIBRARIES topple_cli_test_support)
    add_dependencies(test_${name} topple_program)
endforeach()
target_link_libraries(test_cli_import_save PRIVATE topple_playground)

# It installs all that the build makes, and compiles the engine once more.
topple_add_test(install SOURCES install.c LIBRARIES topple_cli_test_support LABELS slow)
target_compile_definitions(test_install PRIVATE TOPPLE_BUILD_DIR="${PROJECT_BINARY_DIR}")
set_tests_properties(install PROPERTIES COST 100)

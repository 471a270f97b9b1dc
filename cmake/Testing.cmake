# What every test program shares.

find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

add_library(topple_test_support INTERFACE)
target_include_directories(topple_test_support INTERFACE ${PROJECT_SOURCE_DIR}/engine/tests/support)
target_compile_definitions(topple_test_support INTERFACE
    _XOPEN_SOURCE=700 TOPPLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(topple_test_support INTERFACE PkgConfig::CMOCKA m)

add_custom_target(threaded_tests) # all that TSan needs built

# topple_add_test(NAME SOURCES files... [LIBRARIES targets...] [LABELS words...] [LAUNCHER command...])
# Builds the cmocka program test_NAME and registers it as NAME. Tests labelled `threads` also run under TSan.
function(topple_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES;LABELS;LAUNCHER")
    add_executable(test_${name} ${ARG_SOURCES})
    target_link_libraries(test_${name} PRIVATE topple_test_support ${ARG_LIBRARIES})
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    add_test(NAME ${name} COMMAND ${ARG_LAUNCHER} $<TARGET_FILE:test_${name}>)
    set_tests_properties(${name} PROPERTIES LABELS "${ARG_LABELS}" TIMEOUT 300)
    if("threads" IN_LIST ARG_LABELS)
        add_dependencies(threaded_tests test_${name})
    endif()
endfunction()

# The engine's tests see only its public headers, apart from those in internal/.

file(GLOB support CONFIGURE_DEPENDS support/*.c)
list(FILTER support EXCLUDE REGEX "/replay\\.c$") # the main of fuzz targets
list(FILTER support EXCLUDE REGEX "/(account|forgery|meddling|playground|tape)\\.c$") # see pins/
find_package(Threads REQUIRED)
add_library(topple_engine_test_support STATIC ${support})
target_link_libraries(topple_engine_test_support PUBLIC
    topple_test_support topple_playground topple::topple Threads::Threads)

# FOLDER/test_NAME.c is a cmocka program, registered as FOLDER_NAME. One with `threads` in its name also runs under TSan.
file(GLOB programs CONFIGURE_DEPENDS contract/test_*.c property/test_*.c)
foreach(source ${programs})
    string(REGEX REPLACE "^.*/([^/]*)/test_(.*)\\.c$" "\\1_\\2" name ${source})
    string(REGEX MATCH "threads" label ${name})
    topple_add_test(${name} SOURCES ${source} LIBRARIES topple_engine_test_support LABELS engine ${label})
endforeach()

# The project is C, so this test calls a C++ compiler by itself.
find_program(TOPPLE_TEST_CXX c++)
if(TOPPLE_TEST_CXX AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME contract_operators COMMAND sh -c
        "\"$0\" -std=c++11 -Wall -Wextra -Wpedantic -Werror -I\"$1/../include\" \"$1/contract/operators.cpp\" -o operators && ./operators"
        ${TOPPLE_TEST_CXX} ${CMAKE_CURRENT_SOURCE_DIR})
endif()

topple_add_test(internal_layouts SOURCES internal/test_layouts.c ${objects} LIBRARIES topple_playground Threads::Threads LABELS engine)
target_include_directories(test_internal_layouts PRIVATE ../src)
add_test(NAME internal_recorded COMMAND ${PROJECT_SOURCE_DIR}/tools/check-recorded)
topple_add_test(internal_description SOURCES internal/test_description.c ${objects}
    LIBRARIES topple_playground Threads::Threads LABELS engine)
target_include_directories(test_internal_description PRIVATE ../src)

# A static library shares one namespace with the game. Names that begin with __ are a sanitizer's.
add_test(NAME internal_prefix COMMAND sh -c
    "${CMAKE_NM} -gP \"$0\" | awk 'NF > 2 && $2 != \"U\" { seen = 1; if ($1 !~ /^(_?tpi?_|__)/) { print; bad = 1 } } END { exit bad || !seen }'"
    $<TARGET_FILE:topple>)

if(NOT TOPPLE_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME parent_project COMMAND ${CMAKE_CTEST_COMMAND}
        --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/parent ${CMAKE_CURRENT_BINARY_DIR}/parent
        --build-generator ${CMAKE_GENERATOR} --build-noclean --build-target check
        --build-options -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER})
    set_tests_properties(parent_project PROPERTIES LABELS "engine;slow")
endif()

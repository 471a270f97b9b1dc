# Each NAME.c is a program, which the tests run as example_NAME.

file(GLOB examples CONFIGURE_DEPENDS *.c)
foreach(source ${examples})
    get_filename_component(name ${source} NAME_WE)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE topple::topple $<$<NOT:$<BOOL:${MSVC}>>:m>)
    set_target_properties(example_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
    target_link_options(example_${name} PRIVATE $<$<BOOL:${EMSCRIPTEN}>:-O1>) # which skips a slow wasm-opt
    topple_strict_warnings(example_${name})
    if(NOT name STREQUAL road)
        add_test(NAME example_${name} COMMAND example_${name})
    endif()
endforeach()

if(TOPPLE_BUILD_TOOLS)
    set(car ${CMAKE_CURRENT_SOURCE_DIR}/car.yaml)
    add_test(NAME example_car COMMAND topple_program run ${car})
    add_test(NAME example_car_save COMMAND topple_program run ${car} --set track=0 --steps 0 --save car.save)
    add_test(NAME example_road COMMAND example_road car.save)
    set_tests_properties(example_car_save PROPERTIES FIXTURES_SETUP car)
    set_tests_properties(example_road PROPERTIES FIXTURES_REQUIRED car LABELS slow)
endif()
set_tests_properties(example_hello PROPERTIES PASS_REGULAR_EXPRESSION "rests at 0\\.50 m")

if(EMSCRIPTEN)
    add_subdirectory(web)
endif()

# A library that was built with a sanitizer cannot be loaded into a plain Python.
find_program(PYTHON python3)
if(PYTHON AND NOT TOPPLE_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME example_batch COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/batch.py $<TARGET_FILE:topple_shared>)
    set_tests_properties(example_batch PROPERTIES PASS_REGULAR_EXPRESSION "rose to 1\\.8 m.* rest at 0\\.5 m")
endif()

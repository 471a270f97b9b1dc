# What needs only libc, and so is built for other machines and for fuzzing too, with or without the tests.

add_library(topple_playground STATIC EXCLUDE_FROM_ALL
    ../support/account.c ../support/forgery.c ../support/meddling.c ../support/playground.c ../support/tape.c)
target_include_directories(topple_playground PUBLIC ../support ../../include)
target_compile_definitions(topple_playground PRIVATE _XOPEN_SOURCE=700)

foreach(program pins pace)
    add_executable(${program} EXCLUDE_FROM_ALL ${program}.c)
    target_link_libraries(${program} PRIVATE topple_playground topple::topple)
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    if(EMSCRIPTEN)
        target_link_options(${program} PRIVATE -sALLOW_MEMORY_GROWTH -sNODERAWFS)
    endif()
endforeach()

if(TOPPLE_BUILD_TESTS)
    set_target_properties(pins PROPERTIES EXCLUDE_FROM_ALL OFF)
    add_test(NAME pins COMMAND ${PROJECT_SOURCE_DIR}/tools/pins compare $<TARGET_FILE:pins> --all)
    set_tests_properties(pins PROPERTIES LABELS "engine;slow")
endif()

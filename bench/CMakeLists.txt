# Benchmarks of the calls that a scenario cannot time.
file(GLOB sources CONFIGURE_DEPENDS calls/*.c)
add_executable(topple-bench-calls ${sources})
topple_strict_warnings(topple-bench-calls)
target_compile_definitions(topple-bench-calls PRIVATE GAME_SCENES="${CMAKE_CURRENT_SOURCE_DIR}/game/")
target_link_libraries(topple-bench-calls PRIVATE topple_cli $<TARGET_NAME_IF_EXISTS:box2d::box2d>)

if(TOPPLE_BUILD_TESTS)
    add_test(NAME bench_calls COMMAND topple-bench-calls --small)
    add_test(NAME bench_growth COMMAND topple-bench-calls --huge)
    set_tests_properties(bench_growth PROPERTIES TIMEOUT 300)
endif()

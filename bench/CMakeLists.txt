# Benchmarks of the calls that a scenario cannot time.
add_executable(topple-bench-calls calls/churn.c calls/duel.c calls/main.c calls/queries.c calls/state.c)
topple_strict_warnings(topple-bench-calls)
target_link_libraries(topple-bench-calls PRIVATE topple_cli $<TARGET_NAME_IF_EXISTS:box2d::box2d>)

if(TOPPLE_BUILD_TESTS)
    add_test(NAME bench_calls COMMAND topple-bench-calls --small)
endif()

topple_add_fuzzer(save SOURCES save.c LIBRARIES topple_playground topple::topple
    SEEDS ${CMAKE_CURRENT_SOURCE_DIR}/saves ${PROJECT_SOURCE_DIR}/engine/tests/saves)
topple_add_fuzzer(calls SOURCES calls.c LIBRARIES topple_playground topple::topple m
    SEEDS ${CMAKE_CURRENT_SOURCE_DIR}/call_runs OPTIONS -max_len=400 -len_control=0)
topple_add_fuzzer(recording SOURCES recording.c LIBRARIES topple_playground topple::topple
    SEEDS ${PROJECT_SOURCE_DIR}/engine/tests/recordings OPTIONS -max_len=32768)

topple_add_fuzzer(save SOURCES save.c LIBRARIES topple_playground topple::topple
    SEEDS ${CMAKE_CURRENT_SOURCE_DIR}/saves ${PROJECT_SOURCE_DIR}/engine/tests/saves)

topple_add_fuzzer(scenario SOURCES scenario.c LIBRARIES topple_cli
    SEEDS ${PROJECT_SOURCE_DIR}/cli/tests/input ${PROJECT_SOURCE_DIR}/scenarios
    OPTIONS -max_len=3000 -close_fd_mask=2 -dict=${CMAKE_CURRENT_SOURCE_DIR}/scenario.dict)
topple_add_fuzzer(expression SOURCES expression.c LIBRARIES topple_cli
    SEEDS ${CMAKE_CURRENT_SOURCE_DIR}/expressions
    OPTIONS -max_len=1200 -dict=${CMAKE_CURRENT_SOURCE_DIR}/scenario.dict)
topple_add_fuzzer(trace SOURCES trace.c LIBRARIES topple_cli
    SEEDS ${PROJECT_SOURCE_DIR}/cli/tests/traces
    OPTIONS -max_len=3000 -close_fd_mask=2 -dict=${CMAKE_CURRENT_SOURCE_DIR}/trace.dict)
topple_add_fuzzer(import SOURCES import.c LIBRARIES topple_cli
    SEEDS ${PROJECT_SOURCE_DIR}/cli/tests/levels
    OPTIONS -max_len=6000 -close_fd_mask=2 -dict=${CMAKE_CURRENT_SOURCE_DIR}/import.dict)

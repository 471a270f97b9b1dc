# The scenarios and the benchmark scenes, as tests: one for each folder.

file(GLOB folders LIST_DIRECTORIES true RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS scenarios/*)
list(FILTER folders EXCLUDE REGEX "/_|\\.")
foreach(folder ${folders})
    add_test(NAME ${folder} COMMAND topple_program check --exact --quiet ${folder} --pictures ${PROJECT_BINARY_DIR}/failures
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

add_test(NAME scenarios/determinism COMMAND topple_program check --determinism --no-golden --quiet
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(scenarios/determinism PROPERTIES LABELS slow COST 100)

# Their `expect` keeps a benchmark from getting faster by getting worse.
foreach(folder bench/cliffs bench/everyday bench/game bench/heavy)
    add_test(NAME ${folder} COMMAND topple_program run ${folder} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${folder} PROPERTIES LABELS slow COST 100)
endforeach()

# Scenes that are large enough to wake the workers: one island, many, joints, and sweeps.
foreach(scene heavy/large_pyramid heavy/many_pyramids heavy/joint_grid heavy/rain game/bullets)
    add_test(NAME threads/${scene} COMMAND topple_program run bench/${scene}.yaml --threads 3 --steps 12
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(threads/${scene} PROPERTIES LABELS threads)
endforeach()
add_dependencies(threaded_tests topple_program)

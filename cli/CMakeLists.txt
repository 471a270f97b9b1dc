# The harness: a static library, which the viewer and the benchmarks use too, and the `topple` program.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

add_library(topple_cli STATIC)
topple_strict_warnings(topple_cli)
target_include_directories(topple_cli PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(topple_cli PUBLIC _XOPEN_SOURCE=700 _DARWIN_C_SOURCE TOPPLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(topple_cli PUBLIC topple Threads::Threads m)

# Each folder adds its own sources and dependencies to topple_cli, and includes only folders listed before it.
foreach(folder base text file geometry backend yaml expression keys scenario run lint law plain import invent shrink trace picture compare timing report command)
    add_subdirectory(${folder})
endforeach()

# The library's target is `topple`, so the program's has another name.
add_executable(topple_program main.c)
set_target_properties(topple_program PROPERTIES OUTPUT_NAME topple)
topple_strict_warnings(topple_program)
target_link_libraries(topple_program PRIVATE topple_cli)
add_subdirectory(fuzz)

if(TOPPLE_BUILD_TESTS)
    add_subdirectory(tests)
endif()

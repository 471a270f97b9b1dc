cmake_minimum_required(VERSION 3.21)
project(topple VERSION 1.0.0 DESCRIPTION "A 2D rigid-body physics engine" LANGUAGES C)

# A game that adds this repository as a subproject gets the engine alone, and needs none of the tools' dependencies.
option(TOPPLE_BUILD_TOOLS "Build the topple command and the viewer" ${PROJECT_IS_TOP_LEVEL})
option(TOPPLE_BUILD_TESTS "Build the tests (needs cmocka)" ${PROJECT_IS_TOP_LEVEL})
option(TOPPLE_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
set(TOPPLE_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

include(cmake/Flags.cmake)
if(TOPPLE_BUILD_TESTS)
    enable_testing()
    include(cmake/Testing.cmake)
endif()

if(EXISTS ${PROJECT_SOURCE_DIR}/engine/CMakeLists.txt)
    add_subdirectory(engine)
endif()
if(TOPPLE_BUILD_TOOLS)
    add_subdirectory(cli)
endif()

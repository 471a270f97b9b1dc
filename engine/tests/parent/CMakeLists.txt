# A game that builds the engine as a subproject, and asks for inexact maths in every way that CMake offers.
cmake_minimum_required(VERSION 3.21)
project(parent C)

set(TOPPLE_FEW_LANES ON CACHE BOOL "")
option(PARENT_LTO "Optimise at link time" ON)
set(topple ${CMAKE_CURRENT_SOURCE_DIR}/../../..)

# The pinned scenes are built exactly, so that only the engine can make their hashes differ.
set(scenes ../pins/pins.c ../support/account.c ../support/forgery.c ../support/meddling.c ../support/playground.c
    ../support/tape.c)
set_source_files_properties(${scenes} PROPERTIES COMPILE_OPTIONS "-O1;-fno-fast-math;-ffp-contract=off")
add_executable(pins ${scenes})
target_include_directories(pins PRIVATE ../support)
target_compile_definitions(pins PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(pins PRIVATE topple::topple m)
if(EMSCRIPTEN)
    target_link_options(pins PRIVATE -sALLOW_MEMORY_GROWTH -O1)
endif()

set(CMAKE_BUILD_TYPE Release)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ${PARENT_LTO})
string(APPEND CMAKE_C_FLAGS " -ffast-math")
if(NOT EMSCRIPTEN) # which has neither
    string(APPEND CMAKE_C_FLAGS " -march=native")
    set(CMAKE_C_FLAGS_RELEASE -Ofast)
endif()
add_compile_options(-ffp-contract=off -ffinite-math-only -ffp-contract=fast) # CMake drops a later repeat of the first
add_library(parent_flags INTERFACE)
target_compile_options(parent_flags INTERFACE -funsafe-math-optimizations)
link_libraries(parent_flags)

add_subdirectory(${topple} topple)

add_executable(game game.c)
target_include_directories(game PRIVATE ../support)
target_link_libraries(game PRIVATE topple::topple)
if(EMSCRIPTEN AND PARENT_LTO) # the linker still optimises bitcode, and asks for no LTO libc, which Debian's lacks
    set_target_properties(game PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
    target_compile_options(game PRIVATE -flto)
endif()

add_custom_target(check
    COMMAND ${topple}/tools/pins compare_game ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:game>
    COMMAND ${topple}/tools/pins compare ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:pins> --once
    DEPENDS game pins)

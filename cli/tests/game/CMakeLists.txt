# A game outside the project, which takes Topple from an installation, or from the repository at TOPPLE_URL.
cmake_minimum_required(VERSION 3.21)
project(game C CXX)

if(TOPPLE_URL)
    include(FetchContent)
    FetchContent_Declare(topple GIT_REPOSITORY ${TOPPLE_URL} GIT_TAG main)
    FetchContent_MakeAvailable(topple)
else()
    find_package(topple 1 REQUIRED)
endif()

configure_file(game.c game.cpp COPYONLY)
add_executable(game game.c)
add_executable(game_cxx ${CMAKE_CURRENT_BINARY_DIR}/game.cpp)
target_compile_options(game_cxx PRIVATE -Wall -Wextra -Wpedantic -Werror)
target_link_libraries(game PRIVATE topple::topple)
target_link_libraries(game_cxx PRIVATE topple::topple)

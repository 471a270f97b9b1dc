# What pip runs: it builds the shared library, and writes the half of the package that follows from the headers.
cmake_minimum_required(VERSION 3.21)
project(topple_python C)

find_package(Python REQUIRED COMPONENTS Interpreter)
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
add_subdirectory(${root} topple)

set(made ${CMAKE_CURRENT_BINARY_DIR}/made)
add_custom_target(topple_python
    COMMAND ${Python_EXECUTABLE} -B -m generate ${root}/engine/include/topple ${made} $<TARGET_FILE:topple_shared>
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} DEPENDS topple_shared VERBATIM)
target_link_options(topple_shared PRIVATE $<$<PLATFORM_ID:Linux>:-s>)
install(DIRECTORY ${made}/ DESTINATION topple)
install(FILES ${root}/LICENSE DESTINATION ${SKBUILD_METADATA_DIR}/licenses)

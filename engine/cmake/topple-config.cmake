# Defines topple::topple, the static library, and topple::shared.
include(CMakeFindDependencyMacro)
if(NOT WIN32 AND NOT EMSCRIPTEN)
    find_dependency(Threads)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/topple-targets.cmake)

# Defines topple::topple, the static library, and topple::shared.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/topple-targets.cmake)

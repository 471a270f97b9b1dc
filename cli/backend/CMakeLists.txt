target_sources(topple_cli PRIVATE
    backend.c capability.c kinds.c meter.c registry.c
    native/bodies.c native/edits.c native/joints.c native/names.c native/queries.c native/replay.c
    native/state.c native/world.c)

option(TOPPLE_WITH_BOX2D "Race Box2D 3.2, if it is installed" ON)
option(TOPPLE_WITH_CHIPMUNK "Race Chipmunk2D 7, if it is installed" ON)

if(TOPPLE_WITH_BOX2D)
    find_package(box2d 3.2 CONFIG QUIET)
endif()
if(TOPPLE_WITH_BOX2D AND box2d_FOUND)
    set_target_properties(box2d::box2d PROPERTIES IMPORTED_GLOBAL TRUE)
    target_link_libraries(topple_cli PRIVATE box2d::box2d)
    target_compile_definitions(topple_cli PUBLIC TOPPLE_WITH_BOX2D)
    target_sources(topple_cli PRIVATE
        box2d/bodies.c box2d/contacts.c box2d/joints.c box2d/profile.c box2d/shapes.c box2d/world.c)
    set(peers ${peers} Box2D)
endif()

if(TOPPLE_WITH_CHIPMUNK)
    find_path(CHIPMUNK_INCLUDE_DIR chipmunk/cpHastySpace.h)
    find_library(CHIPMUNK_LIBRARY NAMES libchipmunk.a chipmunk)
endif()
if(TOPPLE_WITH_CHIPMUNK AND CHIPMUNK_INCLUDE_DIR AND CHIPMUNK_LIBRARY)
    set(chipmunk ${CHIPMUNK_LIBRARY})
    # Its memory can be counted only in a copy of the static library whose heap calls are renamed.
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_OBJCOPY AND chipmunk MATCHES "\\.a$")
        set(chipmunk ${CMAKE_CURRENT_BINARY_DIR}/libchipmunk_metered.a)
        execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${CMAKE_OBJCOPY}
            --redefine-sym calloc=chipmunk_calloc --redefine-sym realloc=chipmunk_realloc
            --redefine-sym free=chipmunk_free ${CHIPMUNK_LIBRARY} ${chipmunk})
        target_sources(topple_cli PRIVATE chipmunk/heap.c)
        target_link_options(topple_cli INTERFACE "LINKER:--undefined=chipmunk_free")
    endif()
    target_include_directories(topple_cli SYSTEM PRIVATE ${CHIPMUNK_INCLUDE_DIR})
    target_link_libraries(topple_cli PRIVATE ${chipmunk} m)
    target_compile_definitions(topple_cli PUBLIC TOPPLE_WITH_CHIPMUNK)
    target_sources(topple_cli PRIVATE
        chipmunk/bodies.c chipmunk/contacts.c chipmunk/joints.c chipmunk/shapes.c chipmunk/world.c)
    set(peers ${peers} Chipmunk2D)
endif()

if(peers)
    target_sources(topple_cli PRIVATE peer/bodies.c peer/joints.c peer/rules.c peer/shapes.c peer/state.c peer/world.c)
    string(REPLACE ";" " and " peers "${peers}")
    message(STATUS "Racing against ${peers}")
endif()

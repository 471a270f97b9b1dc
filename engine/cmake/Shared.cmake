# topple_shared, which exports the API and nothing else: a .so, a .dylib, a DLL, or a module for JavaScript.

# Sets `api` to the name of every public function.
function(topple_list_api)
    file(GLOB headers CONFIGURE_DEPENDS include/topple/*.h)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
    foreach(header ${headers})
        file(READ ${header} text)
        string(REGEX MATCHALL "\nTP_API [^(]*" declarations "${text}")
        list(TRANSFORM declarations REPLACE "^.*[^a-z0-9_](tp_[a-z0-9_]+)$" "\\1")
        list(APPEND names ${declarations})
    endforeach()
    set(api ${names} PARENT_SCOPE)
endfunction()

if(EMSCRIPTEN)
    topple_list_api()
    list(JOIN api ",_" exports)
    add_executable(topple_shared ${objects})
    set_target_properties(topple_shared PROPERTIES OUTPUT_NAME topple SUFFIX .mjs LINKER_LANGUAGE C)
    target_link_options(topple_shared PRIVATE --no-entry ${TOPPLE_MODULE_OPTIONS}
        -sEXPORTED_FUNCTIONS=_malloc,_free,_${exports} -sEXPORTED_RUNTIME_METHODS=UTF8ToString)
    return()
endif()

add_library(topple_shared SHARED ${objects})
add_library(topple::shared ALIAS topple_shared)
topple_describe_library(topple_shared)
# SOVERSION counts changes to the binary interface, which has only grown since 1.0.
set_target_properties(topple_shared PROPERTIES
    OUTPUT_NAME topple EXPORT_NAME shared VERSION ${PROJECT_VERSION} SOVERSION 1)

# A list of exports lets the static library share these objects, where dllexport would make a game export them too.
if(WIN32)
    topple_list_api()
    list(JOIN api "\n" exports)
    file(CONFIGURE OUTPUT topple.def CONTENT "LIBRARY topple.dll\nEXPORTS\n${exports}\n")
    target_sources(topple_shared PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/topple.def)
    set_target_properties(topple_shared PROPERTIES PREFIX "")
endif()
if(MINGW) # so that the DLL needs none of the compiler's
    target_link_options(topple_shared PRIVATE -static)
elseif(MSVC) # topple.lib is the DLL's import library
    set_target_properties(topple PROPERTIES OUTPUT_NAME topple_static)
endif()

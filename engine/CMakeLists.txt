# libtopple: `topple` is the static library, and `topple_shared` the shared one.

find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS src/*/*.c)
file(GLOB wide_sources CONFIGURE_DEPENDS src/*/*_wide.c)
list(REMOVE_ITEM sources ${wide_sources})

set(parts "")
set(objects "")
macro(topple_add_part name)
    add_library(${name} OBJECT ${ARGN})
    target_include_directories(${name} PRIVATE src include)
    target_compile_definitions(${name} PRIVATE _XOPEN_SOURCE=700 $<$<BOOL:${TOPPLE_FEW_LANES}>:FEW_LANES>)
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    topple_strict_warnings(${name})
    # Masks of one lane are bools, and the hot loops join bools with & and | so as not to branch.
    target_compile_options(${name} PRIVATE -fno-math-errno $<$<C_COMPILER_ID:Clang>:-Wno-bitwise-instead-of-logical>)
    if(TOPPLE_FUZZ) # tracing each comparison would make a step many times as slow
        target_compile_options(${name} PRIVATE -fno-sanitize-coverage=trace-cmp)
    endif()
    list(APPEND parts ${name})
    list(APPEND objects $<TARGET_OBJECTS:${name}>)
endmacro()

# One copy of every kernel. base/simd.h names the same sets.
macro(topple_add_lanes name lanes)
    topple_add_part(topple_${name} ${wide_sources})
    target_compile_definitions(topple_${name} PRIVATE LANES=${lanes} LANES_NAME=${name})
    target_compile_options(topple_${name} PRIVATE ${ARGN})
    if(NOT ${name} MATCHES "avx2|neon") # so that clang-tidy and editors read each kernel once
        set_target_properties(topple_${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    endif()
endmacro()

topple_add_part(topple_common ${sources})
topple_add_lanes(scalar 1)
if(NOT TOPPLE_FEW_LANES)
    topple_add_lanes(portable16 16 -DLANES_PORTABLE -Wno-psabi -O1) # it exists to be compared, not to be fast
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    topple_add_lanes(avx2 8 -mavx2)
    if(NOT TOPPLE_FEW_LANES)
        topple_add_lanes(sse2 4)
        topple_add_lanes(avx512 16 -mavx512f -mavx512dq -mavx512vl)
    endif()
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
    topple_add_lanes(neon 4)
endif()

# Hidden names are still global in an archive, where they could clash with a game's. So the objects become one, in
# which only the public API is global.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_OBJCOPY AND NOT TOPPLE_FUZZ)
    set(archived ${CMAKE_CURRENT_BINARY_DIR}/topple$<CONFIG>.o)
    add_custom_command(OUTPUT ${archived}
        COMMAND ${CMAKE_LINKER} -r -o ${archived} ${objects}
        COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${archived}
        DEPENDS ${parts} ${objects} COMMAND_EXPAND_LISTS VERBATIM)
else()
    set(archived ${objects})
endif()

add_library(topple STATIC ${archived})
add_library(topple_shared SHARED ${objects})
set_target_properties(topple_shared PROPERTIES
    OUTPUT_NAME topple EXPORT_NAME shared VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
foreach(library topple topple_shared)
    set_target_properties(${library} PROPERTIES LINKER_LANGUAGE C)
    target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    target_link_libraries(${library} PRIVATE Threads::Threads m)
endforeach()
add_library(topple::topple ALIAS topple)
add_library(topple::shared ALIAS topple_shared)

if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Install.cmake)
else()
    set_target_properties(topple_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
if(PROJECT_IS_TOP_LEVEL OR TOPPLE_BUILD_TESTS)
    add_subdirectory(tests/pins)
endif()
if(TOPPLE_BUILD_TESTS)
    add_subdirectory(tests)
    add_subdirectory(examples)
endif()
if(TOPPLE_FUZZ OR TOPPLE_BUILD_TESTS)
    add_subdirectory(fuzz)
endif()

# Compiler settings for every target of the project.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

set(TOPPLE_PROCESSOR other)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND NOT CMAKE_SIZEOF_VOID_P EQUAL 4)
    set(TOPPLE_PROCESSOR x86_64)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
    set(TOPPLE_PROCESSOR aarch64)
endif()

# What clang-cl needs before an option of Clang's own.
set(TOPPLE_GNU_OPTION "")
if(MSVC)
    set(TOPPLE_GNU_OPTION /clang:)
endif()

# Results must not depend on a parent project's flags, so these undo each one that changes arithmetic.
# - Fast maths reorders sums and assumes that NaN never occurs. A fused multiply-add rounds once, not twice.
# - Link-time optimisation would inline the engine into a game's functions, and compile it with their flags.
# - GCC's -Ofast also lets it invent stores, which race between threads.
set(TOPPLE_EXACT_MATHS "")
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    set(TOPPLE_EXACT_MATHS -fno-fast-math -ffp-contract=off -fno-math-errno -fno-lto)
endif()
if(CMAKE_C_COMPILER_ID MATCHES "Clang")
    list(PREPEND TOPPLE_EXACT_MATHS -ffp-contract=on) # or -fno-fast-math warns that it overrides a parent's `fast`
elseif(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    list(APPEND TOPPLE_EXACT_MATHS -fno-single-precision-constant)
    if(CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 10 AND NOT PROJECT_IS_TOP_LEVEL) # clang-tidy would refuse it
        list(APPEND TOPPLE_EXACT_MATHS -fno-allow-store-data-races)
    endif()
    # GCC's vectoriser fuses the products of a rotation even with -ffp-contract=off, where -march lets it.
    if(TOPPLE_PROCESSOR STREQUAL x86_64)
        list(APPEND TOPPLE_EXACT_MATHS -mfpmath=sse -mno-fma -mno-fma4
            "$<IF:$<STREQUAL:$<TARGET_PROPERTY:NAME>,topple_avx512>,-fno-tree-vectorize,-mno-avx512f>")
    else()
        list(APPEND TOPPLE_EXACT_MATHS -fno-tree-vectorize)
    endif()
    # For Windows, GCC spills AVX registers with aligned moves, to a stack that it has not aligned (its bug 54412).
    if(MINGW)
        list(APPEND TOPPLE_EXACT_MATHS -Wa,-muse-unaligned-vector-move)
    endif()
endif()
list(TRANSFORM TOPPLE_EXACT_MATHS PREPEND "${TOPPLE_GNU_OPTION}")
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang") # the tools' results are compared between machines too
    add_compile_options(${TOPPLE_GNU_OPTION}-ffp-contract=off)
endif()

# How Emscripten links a module for a page to import.
set(TOPPLE_MODULE_OPTIONS -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0)

if(TOPPLE_SANITIZE)
    add_compile_options(-fsanitize=${TOPPLE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${TOPPLE_SANITIZE})
endif()

# A source file's own options come last on its command line, after all that it inherits, and so they win.
function(topple_exact_maths)
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS "${TOPPLE_EXACT_MATHS}")
endfunction()

# Holds a target to the warnings that all source code, but not tests, must be free of.
function(topple_strict_warnings target)
    if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
        return()
    endif()
    target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/W3,-Wall>
        -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2
        -Wno-format-nonliteral -Wno-missing-field-initializers -Wundef -Wvla -Wwrite-strings -Wcast-qual
        $<$<BOOL:${TOPPLE_WARNINGS_AS_ERRORS}>:-Werror>)
    if(MSVC) # where every enum is signed
        target_compile_options(${target} PRIVATE -Wno-sign-conversion -Wno-sign-compare)
    endif()
endfunction()

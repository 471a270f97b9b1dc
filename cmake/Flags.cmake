# Compiler settings for every target of the project.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    # A fused multiply-add rounds once where other machines round twice, so it would change results.
    add_compile_options(-ffp-contract=off)
endif()

if(TOPPLE_SANITIZE)
    add_compile_options(-fsanitize=${TOPPLE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${TOPPLE_SANITIZE})
endif()

# Holds a target to the warnings that all source code, but not tests, must be free of.
function(topple_strict_warnings target)
    if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
        return()
    endif()
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2
        -Wno-format-nonliteral -Wno-missing-field-initializers -Wundef -Wvla -Wwrite-strings -Wcast-qual
        $<$<BOOL:${TOPPLE_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()

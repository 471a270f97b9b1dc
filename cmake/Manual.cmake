# What the program writes about itself: the schema, the man page, shell completion, and docs/command.md.

include(GNUInstallDirs)
install(TARGETS topple_program)
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    return()
endif()

# Installs what `topple ARGUMENTS...` prints as share/PATH, or else in the folder that INTO names.
function(topple_install_printed path)
    cmake_parse_arguments(PARSE_ARGV 1 given "" INTO "")
    set(file ${PROJECT_BINARY_DIR}/share/${path})
    cmake_path(GET path PARENT_PATH folder)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/${folder})
    add_custom_command(OUTPUT ${file} COMMAND topple_program ${given_UNPARSED_ARGUMENTS} > ${file} DEPENDS topple_program)
    target_sources(manual PRIVATE ${file})
    if(given_INTO)
        set(folder ${given_INTO})
    endif()
    install(FILES ${file} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder})
endfunction()

add_custom_target(manual ALL)
topple_install_printed(topple/topple.schema.json schema)
topple_install_printed(man/man1/topple.1 help --man)
topple_install_printed(bash-completion/completions/topple completion bash)
topple_install_printed(fish/vendor_completions.d/topple.fish completion fish)

# Under /usr, Debian's zsh searches vendor-completions and not site-functions. CPack sets the prefix only as it installs.
install(CODE [[
    set(zsh_folder site-functions)
    if(EXISTS /etc/debian_version AND CMAKE_INSTALL_PREFIX MATCHES "/usr/?$")
        set(zsh_folder vendor-completions)
    endif()
]])
topple_install_printed(zsh/site-functions/_topple completion zsh INTO "zsh/\${zsh_folder}")

add_custom_target(docs COMMAND topple_program help --markdown > ${PROJECT_SOURCE_DIR}/docs/command.md)

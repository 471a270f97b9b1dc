# What the program writes about itself: the schema, the man page, shell completion, and docs/command.md.

include(GNUInstallDirs)
install(TARGETS topple_program)
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    return()
endif()

# Installs what `topple ARGUMENTS...` prints as share/PATH.
function(topple_install_printed path)
    set(file ${PROJECT_BINARY_DIR}/share/${path})
    cmake_path(GET path PARENT_PATH folder)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/${folder})
    add_custom_command(OUTPUT ${file} COMMAND topple_program ${ARGN} > ${file} DEPENDS topple_program)
    target_sources(manual PRIVATE ${file})
    install(FILES ${file} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder})
endfunction()

add_custom_target(manual ALL)
topple_install_printed(topple/topple.schema.json schema)
topple_install_printed(man/man1/topple.1 help --man)
topple_install_printed(bash-completion/completions/topple completion bash)
topple_install_printed(zsh/site-functions/_topple completion zsh)
topple_install_printed(fish/vendor_completions.d/topple.fish completion fish)

add_custom_target(docs COMMAND topple_program help --markdown > ${PROJECT_SOURCE_DIR}/docs/command.md)

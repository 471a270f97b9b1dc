# Each test_NAME.c is a cmocka program, registered as cli_NAME.
file(GLOB programs CONFIGURE_DEPENDS test_*.c)
foreach(source ${programs})
    string(REGEX REPLACE "^.*/test_(.*)\\.c$" "cli_\\1" name ${source})
    topple_add_test(${name} SOURCES ${source} LIBRARIES topple_cli)
endforeach()

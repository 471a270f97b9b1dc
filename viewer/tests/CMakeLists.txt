add_library(viewer_fixture STATIC fixture.c)
target_link_libraries(viewer_fixture PUBLIC topple_viewer topple_cli_test_support)

foreach(name browser camera driving files inspecting mesh mirror playback plots screen sliders timeline)
    topple_add_test(viewer_${name} SOURCES test_${name}.c LIBRARIES viewer_fixture)
endforeach()

if(NOT TARGET topple-view)
    return()
endif()
topple_add_test(viewer_events SOURCES test_events.c LIBRARIES viewer_fixture topple_window)

find_program(XVFB_RUN xvfb-run)
find_program(XDOTOOL xdotool)
if(XVFB_RUN AND XDOTOOL)
    topple_add_test(viewer_window SOURCES test_window.c LIBRARIES viewer_fixture
        LAUNCHER ${XVFB_RUN} --auto-servernum "--server-args=-screen 0 2560x1600x24 -noreset -nolisten tcp")
    add_dependencies(test_viewer_window topple_program topple-view)
    # D-Bus and the graphics drivers that SDL loads never free all that they take.
    set_tests_properties(viewer_window PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
elseif(TOPPLE_REQUIRE_VIEWER)
    message(FATAL_ERROR "The viewer's window test needs xvfb-run and xdotool")
else()
    message(STATUS "Leaving out the viewer's window test, which needs xvfb-run and xdotool")
endif()

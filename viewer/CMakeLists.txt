# The viewer. All but window/ is free of SDL, so it builds and is tested even where the program cannot be.

option(TOPPLE_REQUIRE_VIEWER "Fail, rather than leave out topple-view, when SDL2 or SDL2_ttf is missing" OFF)
option(TOPPLE_USE_SDL "Build topple-view if SDL2 and SDL2_ttf are installed" ON)

# Each folder includes only folders listed before it.
file(GLOB sources CONFIGURE_DEPENDS recording/*.c state/*.c ui/*.c)
add_library(topple_viewer STATIC ${sources})
topple_strict_warnings(topple_viewer)
target_include_directories(topple_viewer PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(topple_viewer PUBLIC topple_cli)
target_compile_options(topple_viewer PRIVATE $<$<C_COMPILER_ID:GNU,Clang,AppleClang>:-fno-math-errno>) # square roots in lanes

if(TOPPLE_USE_SDL)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(SDL IMPORTED_TARGET sdl2>=2.0.22 SDL2_ttf>=2.0.18)
endif()
if(TARGET PkgConfig::SDL)
    add_library(topple_window STATIC
        window/events.c window/fonts.c window/glyphs.c window/loop.c window/paint.c window/window.c)
    topple_strict_warnings(topple_window)
    target_link_libraries(topple_window PUBLIC topple_viewer PkgConfig::SDL)

    add_executable(topple-view main.c)
    topple_strict_warnings(topple-view)
    target_link_libraries(topple-view PRIVATE topple_window)
    install(TARGETS topple-view)
elseif(TOPPLE_REQUIRE_VIEWER)
    message(FATAL_ERROR "topple-view needs SDL2 2.0.22 and SDL2_ttf 2.0.18, or later")
else()
    message(STATUS "Leaving out topple-view, which needs SDL2 and SDL2_ttf")
endif()

add_executable(bench_viewer bench/frame.c)
topple_strict_warnings(bench_viewer)
target_link_libraries(bench_viewer PRIVATE topple_viewer)

if(TOPPLE_BUILD_TESTS)
    add_subdirectory(tests)
endif()

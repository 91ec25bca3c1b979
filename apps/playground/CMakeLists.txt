find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
    pkg_check_modules(WINDOW QUIET IMPORTED_TARGET imgui sdl2 gl libpng)
endif()
if(NOT WINDOW_FOUND)
    amble_skip("the playground" "install SDL2, Dear ImGui, OpenGL and libpng, or run make play")
    return()
endif()

# All that needs no window, for the tests.
add_library(amble_game STATIC
    actions.c as_c.c chart.c chart_drawing.c chore.c game.c gym.c jump.c lens.c palette.c save_scene.c timeline.c tuning.c)
amble_compile(amble_game)
target_link_libraries(amble_game PUBLIC amble_cli_common PkgConfig::WINDOW)

add_executable(amble-play
    figure.c flat_overlay.c frame.c gui.cpp inspector.c main.c menus.c overlays.c panels.c props.c reach_overlay.c
    renderer.c view.c)
amble_compile(amble-play)
set_target_properties(amble-play PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(amble-play SYSTEM PRIVATE ${WINDOW_imgui_INCLUDEDIR}/backends)
target_link_libraries(amble-play PRIVATE amble_game)
add_dependencies(amble_cli amble-play)

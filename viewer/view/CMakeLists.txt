find_package(Fontconfig REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui stb)

# All of the viewer that works without a display.
add_library(tessera_view STATIC
    model_panel.cpp
    viewer.cpp
    state/camera_rig.cpp
    state/demo_view.cpp
    state/frame_meter.cpp
    state/model_view.cpp
    state/navigator.cpp
    state/playback.cpp
    state/poser.cpp
    state/schedule.cpp
    state/screenshot.cpp
    gui/fonts.cpp
    gui/painter.cpp
    gui/sidebar.cpp
    gui/system_fonts.cpp
    gui/theme.cpp
    gui/widgets.cpp)
target_link_libraries(tessera_view PUBLIC tessera_command_line tessera_demos PRIVATE Fontconfig::Fontconfig PkgConfig::imgui)
set_target_properties(tessera_view PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(tessera_view PRIVATE ${quick_to_compile})
tessera_shader_sources(tessera_view gui/shaders.cpp)
set_source_files_properties(gui/shaders.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O2>)

# Loading SDL and the libraries under it takes longer than drawing a thumbnail, so the window is a program of its own,
# which `tessera view` starts.
add_executable(tessera-view main.cpp sdl/event_loop.cpp sdl/keyboard.cpp sdl/sdl_desktop.cpp)
target_link_libraries(tessera-view PRIVATE tessera_view tessera_window)
target_compile_options(tessera-view PRIVATE ${quick_to_compile})
set_target_properties(tessera-view PROPERTIES UNITY_BUILD ON)

# For files that are mostly a template library and take no time to run.
set(quick_to_compile $<$<NOT:$<CONFIG:Debug>>:-O1>)

add_subdirectory(canvas)
add_subdirectory(demos)
add_subdirectory(scene)
add_subdirectory(window)

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

add_library(tessera_command_line STATIC options.cpp report.cpp subject.cpp)
target_link_libraries(tessera_command_line PUBLIC tessera_scene fmt::fmt PRIVATE CLI11::CLI11)
target_compile_definitions(tessera_command_line PRIVATE TESSERA_VERSION="${PROJECT_VERSION}")
set_source_files_properties(options.cpp PROPERTIES COMPILE_OPTIONS "${quick_to_compile}")

# Loading SDL and the libraries under it takes longer than drawing a thumbnail, so the window is a program of its own,
# which `tessera view` starts.
add_executable(tessera-view view_main.cpp)
target_link_libraries(tessera-view PRIVATE tessera_command_line tessera_window)

add_executable(tessera_command main.cpp)
set_target_properties(tessera_command PROPERTIES OUTPUT_NAME tessera)
target_link_libraries(tessera_command PRIVATE tessera_command_line)
add_dependencies(tessera_command tessera-view)

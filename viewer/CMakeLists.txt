# For files that are mostly a template library and take no time to run.
set(quick_to_compile $<$<NOT:$<CONFIG:Debug>>:-O1>)

# Shaders carry their file's name, and what is installed must not tell where it was built.
add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)

add_subdirectory(canvas)
add_subdirectory(demos)
add_subdirectory(diff)
add_subdirectory(scene)
add_subdirectory(window)

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(png_encoder REQUIRED IMPORTED_TARGET spng)

add_library(tessera_command_line STATIC
    file_writer.cpp model_list.cpp name_template.cpp option_checks.cpp option_table.cpp
    option_values.cpp options.cpp output_plan.cpp real_path.cpp report.cpp subject.cpp)
target_link_libraries(tessera_command_line PUBLIC tessera_scene fmt::fmt PRIVATE CLI11::CLI11)
target_compile_options(tessera_command_line PRIVATE ${quick_to_compile})
set_target_properties(tessera_command_line PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(options.cpp PROPERTIES COMPILE_DEFINITIONS TESSERA_VERSION="${PROJECT_VERSION}")

add_subdirectory(view)
if(TESSERA_BUILD_COMPILER)
    add_subdirectory(shade)
endif()

# Like the window, the demos are a program of their own, so that `render` does not load the canvas's font libraries.
add_executable(tessera-demo demo_main.cpp)
target_link_libraries(tessera-demo PRIVATE tessera_command_line tessera_demos)

add_executable(tessera_command
    array_file.cpp completion.cpp diff_command.cpp draw_models.cpp main.cpp name_groups.cpp output_names.cpp outbox.cpp progress_bar.cpp
    render_command.cpp sequence.cpp supervisor.cpp texture_survey.cpp worker.cpp
    camera_file.cpp info_command.cpp info_facts.cpp info_text.cpp model_log.cpp)
target_link_libraries(tessera_command PRIVATE
    tessera_command_line tessera_diff nlohmann_json::nlohmann_json PkgConfig::png_encoder)
target_compile_options(tessera_command PRIVATE ${quick_to_compile})
add_executable(tessera::command ALIAS tessera_command)
# The second unit has all the files that include the JSON library.
set_target_properties(tessera_command PROPERTIES OUTPUT_NAME tessera UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 14)

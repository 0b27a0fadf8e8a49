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
    options/name_template.cpp options/option_checks.cpp options/option_table.cpp options/option_values.cpp
    options/options.cpp options/spelling.cpp
    output/file_writer.cpp output/model_list.cpp output/output_plan.cpp output/real_path.cpp
    report.cpp subject.cpp)
target_link_libraries(tessera_command_line PUBLIC tessera_scene fmt::fmt PRIVATE CLI11::CLI11)
target_compile_options(tessera_command_line PRIVATE ${quick_to_compile})
set_target_properties(tessera_command_line PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(options/options.cpp PROPERTIES COMPILE_DEFINITIONS TESSERA_VERSION="${PROJECT_VERSION}")

add_subdirectory(view)
if(TESSERA_BUILD_COMPILER)
    add_subdirectory(shade)
endif()

# Like the window, the demos are a program of their own, so that `render` does not load the canvas's font libraries.
add_executable(tessera-demo demo_main.cpp)
target_link_libraries(tessera-demo PRIVATE tessera_command_line tessera_demos)

set(sources_with_json
    batch/model_log.cpp info/info_command.cpp info/info_facts.cpp info/info_text.cpp output/camera_file.cpp)
set(sources_without_json
    batch/draw_models.cpp batch/outbox.cpp batch/progress_bar.cpp batch/render_command.cpp batch/sequence.cpp
    batch/supervisor.cpp batch/texture_survey.cpp batch/worker.cpp
    output/array_file.cpp output/name_groups.cpp output/output_names.cpp
    options/completion.cpp diff_command.cpp main.cpp)
add_executable(tessera_command ${sources_with_json} ${sources_without_json})
target_link_libraries(tessera_command PRIVATE
    tessera_command_line tessera_diff nlohmann_json::nlohmann_json PkgConfig::png_encoder)
target_compile_options(tessera_command PRIVATE ${quick_to_compile})
add_executable(tessera::command ALIAS tessera_command)
# So that the JSON library is read once.
set_source_files_properties(${sources_with_json} PROPERTIES UNITY_GROUP json)
set_source_files_properties(${sources_without_json} PROPERTIES UNITY_GROUP plain)
set_target_properties(tessera_command PROPERTIES OUTPUT_NAME tessera UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

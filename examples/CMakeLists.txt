if(NOT TARGET tessera_window)
    add_subdirectory(${PROJECT_SOURCE_DIR}/viewer/window ${PROJECT_BINARY_DIR}/viewer/window)
endif()

add_library(tessera_example_support STATIC
    support/app.cpp support/frame.cpp support/maths.cpp support/mesh.cpp support/octopus.cpp support/options.cpp
    support/panels.cpp support/scenery.cpp support/window_loop.cpp)
target_link_libraries(tessera_example_support PUBLIC tessera::tessera PRIVATE tessera_private tessera_window)
set_target_properties(tessera_example_support PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_custom_target(tessera-examples)

# Builds 06_cube.cpp as bin/example_06_cube.
#
# With HEAVY_SHADERS its shaders are built for every instruction set, as a real program's should be. Shaders that do
# little more than pass a colour on are built once, which saves compiling them again for a gain that nobody would see.
function(add_example name)
    cmake_parse_arguments(PARSE_ARGV 1 arg HEAVY_SHADERS "" "")
    add_executable(example_${name})
    target_link_libraries(example_${name} PRIVATE tessera_example_support)
    if(arg_HEAVY_SHADERS)
        tessera_shader_sources(example_${name} ${name}.cpp)
    else()
        target_sources(example_${name} PRIVATE ${name}.cpp)
    endif()
    add_dependencies(tessera-examples example_${name})
endfunction()

add_example(01_clear)
add_example(02_triangle)
add_example(03_vertex_index)
add_example(04_vertex_layouts)
add_example(05_topologies)
add_example(06_cube HEAVY_SHADERS)
add_example(07_blending)
add_example(08_deferred HEAVY_SHADERS)
add_example(09_terrain HEAVY_SHADERS)
add_example(10_skinning HEAVY_SHADERS)
add_example(11_tessellation HEAVY_SHADERS)
add_example(12_mistakes)
if(TESSERA_BUILD_COMPILER)
    add_example(13_webgl)
    target_link_libraries(example_13_webgl PRIVATE tessera::compiler)
endif()

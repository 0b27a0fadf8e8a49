# A project that uses Tessera's CMake functions, for trying them with other compilers and build types. It compiles only
# the part of the library that makes shaders.
cmake_minimum_required(VERSION 3.25)
project(small_project CXX)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)
add_subdirectory(${root} tessera EXCLUDE_FROM_ALL)
find_package(doctest REQUIRED)

add_library(shader_support STATIC ${root}/pipeline/api/shader.cpp ${root}/pipeline/api/shader_variants.cpp)
target_include_directories(shader_support PUBLIC ${root}/pipeline/api/include)
target_link_libraries(shader_support PUBLIC tessera_rasterizer tessera_private)
add_library(tessera_test_main OBJECT ../../main.cpp)
target_link_libraries(tessera_test_main PUBLIC doctest::doctest)

set(shader_support shader_support)
add_subdirectory(../variants variants)

add_library(refused_sharing STATIC EXCLUDE_FROM_ALL)
target_link_libraries(refused_sharing PRIVATE shader_support)
tessera_shader_sources(refused_sharing ../refused/sharing.cpp)

add_library(refused_varyings OBJECT EXCLUDE_FROM_ALL ../refused/varyings.cpp)
target_link_libraries(refused_varyings PRIVATE shader_support)

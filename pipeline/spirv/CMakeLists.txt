find_package(Threads REQUIRED) # glslang 12 uses it without asking for it.
find_package(glslang CONFIG REQUIRED)

add_subdirectory(translate)

# Cached code must not outlive a change to anything that shaped it.
file(GLOB_RECURSE fingerprinted CONFIGURE_DEPENDS *.cpp *.hpp
    ${PROJECT_SOURCE_DIR}/rasterizer/include/*.hpp ${PROJECT_SOURCE_DIR}/rasterizer/simd/*pp)
add_custom_command(OUTPUT fingerprint.cpp
    COMMAND ${CMAKE_COMMAND} -DVERSION=${PROJECT_VERSION} "-DSOURCES=${fingerprinted}" -DOUTPUT=fingerprint.cpp
        -P ${CMAKE_CURRENT_SOURCE_DIR}/cache/fingerprint.cmake
    DEPENDS ${fingerprinted} cache/fingerprint.cmake
    VERBATIM)

add_library(tessera_compiler STATIC
    compiler.cpp program.cpp refusal.cpp shader_file.cpp uniforms.cpp
    cache/digest.cpp cache/disk_cache.cpp cache/entry.cpp cache/memory_cache.cpp
    ${CMAKE_CURRENT_BINARY_DIR}/fingerprint.cpp
    glsl/es100.cpp glsl/glsl.cpp glsl/glslang.cpp glsl/module.cpp glsl/placement.cpp glsl/sampler_structs.cpp
    glsl/tokens.cpp glsl/vocabulary.cpp glsl/webgl.cpp)
add_library(tessera::compiler ALIAS tessera_compiler)
target_include_directories(tessera_compiler PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(tessera_compiler
    PUBLIC tessera
    PRIVATE tessera_translator tessera_executor tessera_llvm tessera_private
        glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits)
set_target_properties(tessera_compiler PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
# glslang has a copy of SPIR-V's header.
set_source_files_properties(glsl/glslang.cpp ${CMAKE_CURRENT_BINARY_DIR}/fingerprint.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(glsl/glslang.cpp PROPERTIES COMPILE_OPTIONS "${glslang_user_options}")

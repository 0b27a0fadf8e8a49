# LLVM's own CMake package needs a C compiler and the development files of all that LLVM links.
find_program(TESSERA_LLVM_CONFIG NAMES llvm-config-19 llvm-config REQUIRED)
foreach(fact includedir libdir version)
    execute_process(COMMAND ${TESSERA_LLVM_CONFIG} --${fact}
        OUTPUT_VARIABLE llvm_${fact} OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
if(llvm_version VERSION_LESS 19)
    message(FATAL_ERROR "${TESSERA_LLVM_CONFIG} is LLVM ${llvm_version}, but the shader compiler needs 19 or later")
endif()
# The headers name the CPU, so a cross build must find the target's.
find_path(TESSERA_LLVM_INCLUDE_DIR llvm-c/Core.h HINTS ${llvm_includedir} REQUIRED)
find_library(TESSERA_LLVM_LIBRARY LLVM HINTS ${llvm_libdir} REQUIRED)
find_library(TESSERA_LLVM_SUPPORT libLLVMSupport.a HINTS ${llvm_libdir} REQUIRED)
# The shared library is opened when it is first needed: by its versioned name, or else where it is now.
file(REAL_PATH ${TESSERA_LLVM_LIBRARY} llvm_path)
cmake_path(GET llvm_path FILENAME llvm_file)
cmake_path(GET llvm_path PARENT_PATH llvm_folder)
# Only the cache's hash function comes from the archive.
add_library(tessera_llvm INTERFACE)
target_include_directories(tessera_llvm SYSTEM INTERFACE $<BUILD_INTERFACE:${TESSERA_LLVM_INCLUDE_DIR}>)
target_link_libraries(tessera_llvm INTERFACE
    $<BUILD_INTERFACE:${TESSERA_LLVM_SUPPORT}> $<INSTALL_INTERFACE:tessera::llvm_support> ${CMAKE_DL_LIBS})
string(REGEX MATCH "^[0-9]+" llvm_major ${llvm_version})
set(TESSERA_LLVM_MAJOR ${llvm_major} CACHE INTERNAL "")

find_package(SPIRV-Headers CONFIG REQUIRED)
find_package(SPIRV-Tools CONFIG REQUIRED)
find_package(SPIRV-Tools-opt CONFIG REQUIRED)

set(reading entry_point.cpp flow.cpp interface.cpp interpolants.cpp layout.cpp module.cpp pieces.cpp preparation.cpp
    resources.cpp varyings.cpp)
set(tracing arithmetic.cpp control.cpp fibers.cpp glsl_functions.cpp images.cpp interpolation.cpp memory.cpp
    missing_instructions.cpp path.cpp stage.cpp subgroups.cpp translate.cpp values.cpp)
set(generating code.cpp llvm.cpp machine_code.cpp spilling.cpp ../load/loader.cpp ../load/object_file.cpp
    ../load/relocation.cpp)
add_library(tessera_translator STATIC ${reading} ${tracing} ${generating})
target_include_directories(tessera_translator PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/../include>)
target_link_libraries(tessera_translator
    PUBLIC tessera
    PRIVATE tessera_llvm tessera_private $<BUILD_INTERFACE:SPIRV-Headers::SPIRV-Headers> SPIRV-Tools-opt)
target_compile_definitions(tessera_translator PRIVATE
    TESSERA_LLVM_FILE="${llvm_file}" TESSERA_LLVM_FOLDER="${llvm_folder}")
# Nearly all of the time to compile a shader is LLVM's.
target_compile_options(tessera_translator PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
set_target_properties(tessera_translator PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(group reading tracing generating)
    set_source_files_properties(${${group}} PROPERTIES UNITY_GROUP ${group})
endforeach()

tessera_add_kernels(tessera_shader_runtime SOURCES runtime.cpp LIBRARIES tessera_rasterizer tessera_private)
tessera_link_kernels(tessera_translator ENTRY tessera_shader_runtime KERNELS tessera_shader_runtime)

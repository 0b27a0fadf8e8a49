# How Tessera's own targets are compiled. None of this reaches a project that adds Tessera as a subdirectory; the
# options that its shaders need come with the tessera_simd target.

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    find_program(TESSERA_CCACHE ccache)
    if(TESSERA_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
        set(CMAKE_CXX_COMPILER_LAUNCHER ${TESSERA_CCACHE})
    endif()
endif()

# The kernels are vectorised and unrolled by hand, so CMake's default of -O3 only makes them slower to compile.
if(CMAKE_CXX_FLAGS_RELEASE STREQUAL "-O3 -DNDEBUG")
    set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
endif()
# A project that chooses no build type still gets a fast renderer.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    string(PREPEND CMAKE_CXX_FLAGS "${CMAKE_CXX_FLAGS_RELEASE} ")
endif()

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${TESSERA_WERROR})
add_compile_options(-Wall -Wextra -Wshadow -fno-semantic-interposition)

# For files that use glslang's classes, which are built without the type information that this check reads.
set(glslang_user_options "")
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=[^ ]*undefined")
    set(glslang_user_options -fno-sanitize=vptr)
endif()

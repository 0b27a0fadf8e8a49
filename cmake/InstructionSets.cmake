# Compiles one source for several instruction sets.

set(TESSERA_ISAS portable avx2 CACHE STRING "The instruction sets to compile for; portable must be one")

# Compiles `target` for `isa`.
function(tessera_target_isa target isa)
    set(portable_flags -DTESSERA_FORCE_PORTABLE)
    set(neon_flags "")
    set(avx2_flags -march=x86-64-v3)
    set(avx512_flags -march=x86-64-v4 -mprefer-vector-width=512)
    target_compile_options(${target} PRIVATE ${${isa}_flags})
endfunction()

# Makes an object library `name`_ISA of the sources for each instruction set.
function(tessera_add_kernels name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    foreach(isa IN LISTS TESSERA_ISAS)
        add_library(${name}_${isa} OBJECT ${arg_SOURCES})
        target_link_libraries(${name}_${isa} PRIVATE ${arg_LIBRARIES})
        tessera_target_isa(${name}_${isa} ${isa})
    endforeach()
endfunction()

# Adds the kernels to `target`, as one object for each instruction set whose only global symbol is ENTRY_ISA.
# Inline functions such as std::max are then private to it: otherwise the linker could keep the AVX copy for everyone.
function(tessera_link_kernels target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "ENTRY" "KERNELS")
    foreach(isa IN LISTS TESSERA_ISAS)
        list(TRANSFORM arg_KERNELS APPEND _${isa} OUTPUT_VARIABLE libraries)
        list(TRANSFORM libraries REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
        set(merged ${CMAKE_CURRENT_BINARY_DIR}/${target}_${isa}.o)
        add_custom_command(OUTPUT ${merged}
            COMMAND ${CMAKE_LINKER} -r --force-group-allocation -o ${merged} ${objects}
            COMMAND ${CMAKE_OBJCOPY} --keep-global-symbol=${arg_ENTRY}_${isa} ${merged}
            DEPENDS ${libraries} ${objects}
            COMMAND_EXPAND_LISTS VERBATIM)
        target_sources(${target} PRIVATE ${merged})
    endforeach()
endfunction()

# Adds sources that define shaders to `target`.
function(tessera_shader_sources target)
    target_sources(${target} PRIVATE ${ARGN})
endfunction()

# Compiles one source for several instruction sets.

# The plain instruction set is the one that a file gets without special flags.
set(plain_isa portable)
set(all_isas portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    list(APPEND all_isas avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
    set(plain_isa neon)
    list(APPEND all_isas neon)
endif()
set(TESSERA_PLAIN_ISA ${plain_isa} CACHE INTERNAL "")
set(TESSERA_ISAS "${all_isas}" CACHE STRING "The instruction sets to compile for; portable must be one")

set(unknown_isas ${TESSERA_ISAS})
list(REMOVE_ITEM unknown_isas ${all_isas})
if(unknown_isas OR NOT "portable" IN_LIST TESSERA_ISAS)
    message(FATAL_ERROR "TESSERA_ISAS is '${TESSERA_ISAS}': it must hold portable, and may hold any of '${all_isas}'")
endif()

# The objects are reworked with GNU binutils, whichever tools the compiler would choose.
foreach(tool ld.bfd nm objcopy readelf)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-prog-name=${tool}
        OUTPUT_VARIABLE ${tool} OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
set(TESSERA_WITH_BINUTILS ${CMAKE_COMMAND} -E env LD=${ld.bfd} NM=${nm} OBJCOPY=${objcopy} READELF=${readelf}
    CACHE INTERNAL "")
set(TESSERA_LINKER ${ld.bfd} CACHE INTERNAL "")
if(CMAKE_CONFIGURATION_TYPES)
    set(TESSERA_OBJECT_SUFFIX .$<CONFIG>.o CACHE INTERNAL "")
else()
    set(TESSERA_OBJECT_SUFFIX .o CACHE INTERNAL "")
endif()

# Compiles `target` for `isa`.
function(tessera_target_isa target isa)
    set(portable_flags -DTESSERA_FORCE_PORTABLE)
    set(neon_flags "")
    # Under its generic tuning GCC 12 copies lanes in 16-byte pieces, and the next full load stalls on those stores.
    set(avx2_flags -march=x86-64-v3 -mtune=skylake-avx512)
    set(avx512_flags -march=x86-64-v4 -mprefer-vector-width=512)
    # GCC 12 builds each integer constant in three instructions, through a general register, instead of loading it.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        list(APPEND avx2_flags -mtune-ctrl=^inter_unit_moves_to_vec)
    endif()
    # Link-time optimisation would leave no machine code to make private.
    target_compile_options(${target} PRIVATE ${${isa}_flags} -fno-lto)
    set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
    # Editors and linters should see each source once.
    list(SUBLIST TESSERA_ISAS 0 2 first_isas)
    list(GET first_isas -1 shown_isa)
    if(NOT isa STREQUAL shown_isa)
        set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    endif()
endfunction()

# Makes an object library `name`_ISA of the sources for each instruction set.
function(tessera_add_kernels name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    foreach(isa IN LISTS TESSERA_ISAS)
        add_library(${name}_${isa} OBJECT ${arg_SOURCES})
        target_link_libraries(${name}_${isa} PRIVATE ${arg_LIBRARIES})
        tessera_target_isa(${name}_${isa} ${isa})
        # Reading the lane headers takes longer than compiling most of these files.
        set_target_properties(${name}_${isa} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
    endforeach()
endfunction()

# Adds the kernels to `target`, as one object for each instruction set whose only global symbol is ENTRY_ISA.
# Inline functions such as std::max are then private to it: otherwise the linker could keep the AVX copy for everyone.
function(tessera_link_kernels target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "ENTRY" "KERNELS")
    set(keep_global ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/keep_global.sh)
    foreach(isa IN LISTS TESSERA_ISAS)
        list(TRANSFORM arg_KERNELS APPEND _${isa} OUTPUT_VARIABLE libraries)
        list(TRANSFORM libraries REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
        set(merged ${CMAKE_CURRENT_BINARY_DIR}/${target}_${isa}${TESSERA_OBJECT_SUFFIX})
        add_custom_command(OUTPUT ${merged}
            COMMAND ${TESSERA_LINKER} -r --force-group-allocation -o ${merged} ${objects}
            COMMAND ${TESSERA_WITH_BINUTILS} ${keep_global} ${merged} ${arg_ENTRY}_${isa}
            DEPENDS ${libraries} ${objects} ${keep_global}
            COMMENT "Linking the ${isa} kernels of ${target}"
            COMMAND_EXPAND_LISTS VERBATIM)
        target_sources(${target} PRIVATE ${merged})
    endforeach()
endfunction()

# Builds users' shaders for every instruction set. docs/building.md explains how.

# Adds sources that define shaders to `target`, an executable or a static or shared library.
function(tessera_shader_sources target)
    get_target_property(type ${target} TYPE)
    if(type MATCHES "OBJECT|INTERFACE")
        message(FATAL_ERROR "tessera_shader_sources: ${target} must be an executable or a static or shared library")
    endif()
    get_target_property(earlier_sources ${target} TESSERA_SHADER_SOURCES)
    foreach(source IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        target_sources(${target} PRIVATE ${source})
        set_property(TARGET ${target} APPEND PROPERTY TESSERA_SHADER_SOURCES ${source})
        # The builds of a shader find each other by the name of the file being compiled.
        set_source_files_properties(${source} TARGET_DIRECTORY ${target}
            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
    endforeach()
    if(ARGN AND NOT earlier_sources)
        # By the end of the target's directory, it has all its sources and settings.
        get_target_property(directory ${target} SOURCE_DIR)
        cmake_language(EVAL CODE
            "cmake_language(DEFER DIRECTORY [[${directory}]] CALL _tessera_add_shader_variants [[${target}]])")
    endif()
endfunction()

# Makes the object library `variant`: the shader sources of `target`, compiled as they are there, but for `isa`.
function(_tessera_add_shader_variant variant target isa)
    get_target_property(sources ${target} TESSERA_SHADER_SOURCES)
    add_library(${variant} OBJECT EXCLUDE_FROM_ALL ${sources})
    foreach(property COMPILE_DEFINITIONS COMPILE_FEATURES COMPILE_OPTIONS INCLUDE_DIRECTORIES)
        set_property(TARGET ${variant} PROPERTY ${property} $<TARGET_PROPERTY:${target},${property}>)
    endforeach()
    foreach(property COMPILE_FLAGS CXX_COMPILER_LAUNCHER CXX_EXTENSIONS CXX_STANDARD CXX_VISIBILITY_PRESET
            LINK_LIBRARIES VISIBILITY_INLINES_HIDDEN)
        get_property(value TARGET ${target} PROPERTY ${property})
        if(NOT value STREQUAL "")
            set_property(TARGET ${variant} PROPERTY ${property} ${value})
        endif()
    endforeach()
    get_target_property(dependencies ${target} MANUALLY_ADDED_DEPENDENCIES)
    if(dependencies)
        add_dependencies(${variant} ${dependencies})
    endif()
    set_target_properties(${variant} PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_COMPILE_COMMANDS OFF)

    tessera_target_isa(${variant} ${isa})
    target_compile_definitions(${variant} PRIVATE TESSERA_SHADER_VARIANT)
    # A project that chooses no build type still gets fast shaders.
    target_compile_options(${variant} PRIVATE $<$<CONFIG:>:-O2>)
    # The plain build gives the warnings. The last options make code reach a variable by its own symbol only, which
    # can then be pointed at the plain build's.
    target_compile_options(${variant} PRIVATE -w -ffunction-sections -fdata-sections
        $<IF:$<CXX_COMPILER_ID:GNU>,-fno-section-anchors;-fno-semantic-interposition,-fsemantic-interposition>)
endfunction()

function(_tessera_add_shader_variants target)
    set(isas ${TESSERA_ISAS})
    list(REMOVE_ITEM isas ${TESSERA_PLAIN_ISA})
    if(NOT isas)
        return()
    endif()
    set(arguments "")
    set(inputs "")
    foreach(isa IN LISTS isas)
        set(variant ${target}_shaders_${isa})
        _tessera_add_shader_variant(${variant} ${target} ${isa})
        list(APPEND arguments --isa ${isa} $<TARGET_OBJECTS:${variant}>)
        list(APPEND inputs ${variant} $<TARGET_OBJECTS:${variant}>)
    endforeach()

    string(MAKE_C_IDENTIFIER tessera_shaders_of_${target} table)
    set(linked ${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders${TESSERA_OBJECT_SUFFIX})
    set(scripts link_shaders.sh keep_global.sh shader_variants.ld shared_variables.awk)
    list(TRANSFORM scripts PREPEND ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/)
    add_custom_command(OUTPUT ${linked}
        COMMAND ${TESSERA_WITH_BINUTILS} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/link_shaders.sh ${linked} ${table}
            ${arguments}
        DEPENDS ${inputs} ${scripts}
        COMMENT "Linking the shaders of ${target}"
        COMMAND_EXPAND_LISTS VERBATIM)
    target_sources(${target} PRIVATE ${linked})
    target_compile_definitions(${target} PRIVATE TESSERA_SHADER_TABLE=${table})
endfunction()

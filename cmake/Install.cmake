# What `cmake --install` gives. Every path in the tree is relative, so it can be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tessera)
set(driver_folder ${CMAKE_INSTALL_LIBDIR}/tessera)
# Not vulkan/icd.d, where the loader would offer the driver to every program.
set(manifest_folder ${CMAKE_INSTALL_DATADIR}/tessera)
# These headers are included as <canvas/...> and <scene/...>, names too common for the top of the include folder.
set(viewer_headers ${CMAKE_INSTALL_INCLUDEDIR}/tessera/viewer)

# Installs targets as one part of the CMake package, in which tessera_NAME is tessera::NAME. Further arguments go to
# install(TARGETS).
function(tessera_install_part part targets)
    foreach(target IN LISTS targets)
        string(REGEX REPLACE "^tessera_" "" name ${target})
        set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    endforeach()
    install(TARGETS ${targets} EXPORT tessera-${part} ${ARGN})
    install(EXPORT tessera-${part} NAMESPACE tessera:: DESTINATION ${package_folder})
endfunction()

function(tessera_install_viewer_headers part)
    foreach(header IN LISTS ARGN)
        cmake_path(GET header PARENT_PATH folder)
        install(FILES viewer/${part}/${header} DESTINATION ${viewer_headers}/${part}/${folder})
    endforeach()
endfunction()

tessera_install_part(library "tessera;tessera_executor;tessera_private;tessera_rasterizer;tessera_simd"
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY pipeline/api/include/ rasterizer/include/ rasterizer/simd/include/ TYPE INCLUDE)
install(FILES cmake/InstructionSets.cmake cmake/ShaderSources.cmake cmake/shader_variants.ld cmake/shared_variables.awk
    DESTINATION ${package_folder})
install(PROGRAMS cmake/keep_global.sh cmake/link_shaders.sh DESTINATION ${package_folder})
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(TARGET tessera_compiler)
    tessera_install_part(compiler "tessera_compiler;tessera_llvm;tessera_translator")
    install(DIRECTORY pipeline/spirv/include/ TYPE INCLUDE)
    cmake_path(GET TESSERA_LLVM_SUPPORT PARENT_PATH llvm_folder)
endif()

if(TARGET tessera_vulkan)
    tessera_install_part(vulkan tessera_vulkan LIBRARY DESTINATION ${driver_folder})
    cmake_path(ABSOLUTE_PATH driver_folder BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE driver_path)
    cmake_path(RELATIVE_PATH driver_path BASE_DIRECTORY ${CMAKE_INSTALL_FULL_DATADIR}/tessera)
    cmake_path(APPEND driver_path libtessera_vulkan.so)
    configure_file(pipeline/vulkan/tessera_icd.json.in package/tessera_icd.json @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/package/tessera_icd.json DESTINATION ${manifest_folder})
endif()

if(TESSERA_BUILD_VIEWER)
    tessera_install_part(canvas tessera_canvas INCLUDES DESTINATION ${viewer_headers})
    tessera_install_viewer_headers(canvas box.hpp camera.hpp canvas.hpp drawing.hpp font.hpp painter.hpp shapes.hpp)

    tessera_install_part(scene "tessera_scene;tessera_assimp;tessera_gltf" INCLUDES DESTINATION ${viewer_headers})
    tessera_install_viewer_headers(scene
        bounds.hpp camera.hpp figure.hpp file_camera.hpp framing.hpp material.hpp model.hpp pose.hpp
        import/import.hpp render/environment.hpp render/look.hpp render/renderer.hpp)

    # `tessera` looks for the other programs beside itself.
    tessera_install_part(command tessera_command)
    install(TARGETS tessera-demo tessera-view)
    if(TARGET tessera-shade)
        install(TARGETS tessera-shade)
    endif()

    if(NOT CMAKE_CROSSCOMPILING)
        set(completion ${PROJECT_BINARY_DIR}/package/completion.bash)
        add_custom_command(OUTPUT ${completion} COMMAND tessera_command completion bash > ${completion}
            DEPENDS tessera_command VERBATIM)
        add_custom_target(tessera_completion ALL DEPENDS ${completion})
        install(FILES ${completion} DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME tessera)
    endif()
endif()

configure_package_config_file(cmake/tessera-config.cmake.in package/tessera-config.cmake
    INSTALL_DESTINATION ${package_folder} PATH_VARS manifest_folder NO_SET_AND_CHECK_MACRO
    NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(package/tessera-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/tessera-config.cmake
    ${PROJECT_BINARY_DIR}/package/tessera-config-version.cmake cmake/PackageParts.cmake DESTINATION ${package_folder})

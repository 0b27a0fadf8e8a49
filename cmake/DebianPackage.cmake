# `cpack` makes one .deb of all that is installed.

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_CONTACT "The Tessera authors")
set(CPACK_PACKAGE_DESCRIPTION "A tiled, multithreaded SIMD renderer that gives the same bytes on every machine.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/(build|\\.git$|\\.git/)")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
# Debian's name for the licence.
install(FILES LICENSE TYPE DOC RENAME copyright)

# dpkg-shlibdeps finds the shared libraries that the programs and the driver link. It cannot see what the headers and
# static libraries need, nor what is opened at run time: LLVM, fonts and the Vulkan loader.
set(depends libdeflate-dev libglm-dev libtbb-dev libxsimd-dev)
set(recommends "g++ | c++-compiler" binutils "cmake (>= 3.25)")
if(TARGET tessera_compiler)
    # glslang-dev cannot be found by CMake without the programs in glslang-tools.
    list(APPEND depends libllvm${TESSERA_LLVM_MAJOR} llvm-${TESSERA_LLVM_MAJOR}-dev glslang-dev glslang-tools spirv-tools)
endif()
if(TARGET tessera_vulkan)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    list(APPEND depends libvulkan1)
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS vulkan-tools)
endif()
if(TESSERA_BUILD_VIEWER)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    list(APPEND depends fonts-dejavu-core pkgconf
        libfontconfig-dev libfreetype-dev libfribidi-dev libharfbuzz-dev
        libassimp-dev libdraco-dev libfmt-dev libmeshoptimizer-dev libmodpbase64-dev libsimdjson-dev libspng-dev
        libstb-dev libturbojpeg0-dev libutf8proc-dev libwebp-dev)
    list(APPEND recommends fonts-roboto-unhinted)
endif()
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
list(JOIN recommends ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)

include(CPack)

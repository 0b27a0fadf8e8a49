# A test that runs on the driver. It is reported as skipped if it ends with status 77.
function(tessera_add_client_test name)
    add_test(NAME ${name} COMMAND ${ARGN})
    set_tests_properties(${name} PROPERTIES
        SKIP_RETURN_CODE 77 ENVIRONMENT "VK_DRIVER_FILES=${PROJECT_BINARY_DIR}/tessera_icd.json;TESSERA_SHADER_CACHE=")
endfunction()

function(tessera_add_client_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(tessera-test-${name} ${arg_SOURCES})
    target_link_libraries(tessera-test-${name} PRIVATE tessera_test_main ${arg_LIBRARIES})
    target_compile_features(tessera-test-${name} PRIVATE cxx_std_20)
    target_compile_options(tessera-test-${name} PRIVATE -O0 -Wno-missing-field-initializers)
    set_target_properties(tessera-test-${name} PROPERTIES UNITY_BUILD ON)
    add_dependencies(tessera-test-${name} tessera_vulkan)
endfunction()

set(here ${CMAKE_CURRENT_SOURCE_DIR})

find_package(Vulkan REQUIRED)
find_package(X11 REQUIRED)
tessera_add_client_program(swapchain
    SOURCES headless_test.cpp presenter.cpp x11_test.cpp LIBRARIES Vulkan::Vulkan X11::X11 X11::X11_xcb)
tessera_add_client_test(swapchain-headless tessera-test-swapchain --test-suite=headless)
tessera_add_client_test(swapchain-x11 ${here}/x11_test.sh $<TARGET_FILE:tessera-test-swapchain>)
tessera_add_client_test(swapchain-x11-without-shm
    ${here}/x11_test.sh $<TARGET_FILE:tessera-test-swapchain> -extension MIT-SHM)

# install_wgpu, in cmake/setup.sh, puts it in the build folder.
find_path(TESSERA_WGPU_INCLUDE wgpu.h HINTS ${PROJECT_BINARY_DIR}/wgpu/include)
find_library(TESSERA_WGPU_LIBRARY wgpu_native HINTS ${PROJECT_BINARY_DIR}/wgpu/lib)
if(TESSERA_WGPU_INCLUDE AND TESSERA_WGPU_LIBRARY)
    tessera_add_client_program(wgpu SOURCES wgpu.cpp wgpu_test.cpp LIBRARIES ${TESSERA_WGPU_LIBRARY})
    target_include_directories(tessera-test-wgpu SYSTEM PRIVATE ${TESSERA_WGPU_INCLUDE})
    tessera_add_client_test(client-wgpu tessera-test-wgpu)
else()
    tessera_add_client_test(client-wgpu sh -c "echo 'skipped: wgpu-native is not installed' && exit 77")
endif()

# A program that was built without AddressSanitizer cannot load a driver that was built with it.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize=[a-z,]*address")
    tessera_add_client_test(client-vulkaninfo ${here}/vulkaninfo_test.sh)
    tessera_add_client_test(client-vkcube ${here}/vkcube_test.sh)
    foreach(version 1 2)
        tessera_add_client_test(client-webgl${version} ${here}/chromium_test.sh shapes ${version})
        tessera_add_client_test(client-three-webgl${version} ${here}/chromium_test.sh scene ${version})
    endforeach()
endif()

find_package(Vulkan REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(x11_libraries REQUIRED IMPORTED_TARGET xcb xcb-shm x11-xcb)

# The driver must define every command of these, or it does not link.
set(instance_extensions
    VK_KHR_device_group_creation VK_KHR_external_fence_capabilities VK_KHR_external_memory_capabilities
    VK_KHR_external_semaphore_capabilities VK_KHR_get_physical_device_properties2
    VK_EXT_headless_surface VK_KHR_get_surface_capabilities2 VK_KHR_surface VK_KHR_xcb_surface VK_KHR_xlib_surface)
set(device_extensions
    VK_EXT_depth_clip_control VK_EXT_host_query_reset VK_EXT_line_rasterization VK_EXT_load_store_op_none
    VK_EXT_primitive_topology_list_restart VK_EXT_provoking_vertex
    VK_EXT_scalar_block_layout VK_EXT_shader_demote_to_helper_invocation VK_EXT_transform_feedback
    VK_KHR_bind_memory2 VK_KHR_dedicated_allocation VK_KHR_descriptor_update_template VK_KHR_get_memory_requirements2
    VK_KHR_image_format_list VK_KHR_maintenance1 VK_KHR_maintenance2 VK_KHR_maintenance3 VK_KHR_multiview
    VK_KHR_relaxed_block_layout VK_KHR_sampler_mirror_clamp_to_edge VK_KHR_shader_terminate_invocation
    VK_KHR_storage_buffer_storage_class VK_KHR_swapchain VK_KHR_swapchain_mutable_format)
include(registry.cmake)
tessera_write_registry(${CMAKE_CURRENT_BINARY_DIR}/generated/registry.hpp
    INSTANCE ${instance_extensions} DEVICE ${device_extensions})

set(sources
    entry_points.cpp object.cpp
    device/device.cpp device/features.cpp device/formats.cpp device/instance.cpp device/properties.cpp
    device/queue.cpp device/synchronization.cpp
    objects/buffer.cpp objects/descriptor_set.cpp objects/descriptor_updates.cpp objects/fixed_state.cpp
    objects/image.cpp objects/layouts.cpp objects/memory.cpp objects/pipeline.cpp objects/pipeline_cache.cpp
    objects/query_pool.cpp objects/render_pass.cpp objects/sampler.cpp objects/shaders.cpp
    commands/bindings.cpp commands/captures.cpp commands/command_buffer.cpp commands/dispatches.cpp commands/draws.cpp
    commands/dynamic_state.cpp commands/pass_plan.cpp commands/passes.cpp commands/playback.cpp commands/queries.cpp
    commands/recording.cpp commands/transfers.cpp
    wsi/surface.cpp wsi/swapchain.cpp wsi/x11_window.cpp)

# Makes `folder`/lib/libtessera_vulkan.so and `folder`/tessera_icd.json.
function(tessera_add_driver target folder)
    add_library(${target} MODULE ${sources})
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${target} PRIVATE
        tessera_compiler tessera_executor tessera_private PkgConfig::x11_libraries Vulkan::Headers)
    target_compile_definitions(${target} PRIVATE VK_NO_PROTOTYPES
        "TESSERA_VERSION_NUMBERS=${PROJECT_VERSION_MAJOR},${PROJECT_VERSION_MINOR},${PROJECT_VERSION_PATCH}")
    target_compile_options(${target} PRIVATE -Wno-missing-field-initializers)
    # TBB's threads and compiled shaders outlive an instance, so the loader must not unmap the code that they run.
    target_link_options(${target} PRIVATE
        LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:-z,nodelete,--gc-sections,--as-needed)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME tessera_vulkan LIBRARY_OUTPUT_DIRECTORY ${folder}/lib
        LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 10)

    # The loader takes the path as relative to the manifest.
    set(driver_path ./lib/$<TARGET_FILE_NAME:tessera_vulkan>)
    configure_file(tessera_icd.json.in tessera_icd.json.in @ONLY)
    file(GENERATE OUTPUT ${folder}/tessera_icd.json INPUT ${CMAKE_CURRENT_BINARY_DIR}/tessera_icd.json.in)
endfunction()

tessera_add_driver(tessera_vulkan ${PROJECT_BINARY_DIR})
# A missing command fails the link, unless the program is to bring a sanitizer's functions.
if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
    target_link_options(tessera_vulkan PRIVATE LINKER:-z,defs)
endif()
add_library(tessera::vulkan ALIAS tessera_vulkan)
set_target_properties(tessera_vulkan PROPERTIES MANIFEST ${PROJECT_BINARY_DIR}/tessera_icd.json)

# For the tests. Only the sources above are checked, which keeps it cheap.
if(TESSERA_BUILD_TESTS AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
    tessera_add_driver(tessera_vulkan_sanitized ${PROJECT_BINARY_DIR}/sanitized)
    target_compile_options(tessera_vulkan_sanitized PRIVATE -fsanitize=address -O0 -g1 -UNDEBUG)
    target_link_options(tessera_vulkan_sanitized PRIVATE -fsanitize=address)
    set_target_properties(tessera_vulkan_sanitized PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()

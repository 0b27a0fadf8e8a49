// The driver among others, and under its environment variables.
#include <filesystem>
#include <sstream>

#include "tests/vulkan/rig/gpu.hpp"
#include "tests/vulkan/rig/process.hpp"

namespace tessera::test {
namespace {

/// Hundreds of triangles in perspective, filtered, blended, tested and multisampled, and then blitted.
Words busy_picture(Gpu& gpu) {
    constexpr VkExtent3D size{200, 150, 1};
    const Image color = gpu.image({.format = VK_FORMAT_R16G16B16A16_SFLOAT, .size = size, .samples = four_samples});
    const Image resolved = gpu.image({color.format, size}), small = gpu.image({VK_FORMAT_R8G8B8A8_SRGB, {111, 77, 1}});
    const Pass scene = gpu.pass(
        {.attachments = {{color}, {gpu.image({.format = d32, .size = size, .samples = four_samples})}, {resolved}},
         .subpasses = {{.colors = {0}, .depth = 1, .resolves = {2}}},
         .size = {size.width, size.height}});
    const Pipeline scattered = gpu.pipeline(
        scene, {.vertex = R"(
        layout(location = 0) out vec2 uv;
        void main() {
            uv = sin(vec2(1.7, 2.9) * gl_VertexIndex * gl_VertexIndex);
            gl_Position = vec4(uv * 2, fract(gl_VertexIndex * 0.37) * 1.2 - 0.1, 1.5 + cos(gl_VertexIndex));
        })",
                .fragment = paint("vec4(pow(texture(source, 3 * uv).rgb, vec3(1.3)), 0.6)",
                                  "layout(binding = 0) uniform sampler2D source; layout(location = 0) in vec2 uv;"),
                .sets = {gpu.set({sampled(gpu.texture("rgb ywc m.r"), gpu.sampler({.magFilter = VK_FILTER_LINEAR,
                                                                                   .minFilter = VK_FILTER_LINEAR}))})},
                .change = [](State& state) {
                    state.targets = {blend(VK_BLEND_FACTOR_SRC_ALPHA, VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA)};
                }});
    gpu.render(scene, [&] { gpu.draw(scattered, {}, 600); });
    gpu.blit(resolved, small, {color_layers(), {{}, {200, 150, 1}}, color_layers(), {{}, {111, 77, 1}}},
             VK_FILTER_LINEAR);
    Words texels = gpu.read(resolved);
    std::ranges::copy(gpu.read(small), std::back_inserter(texels));
    return texels;
}

TESSERA_TEST("pictures are the same bytes for every instruction set and number of threads") {
    const Words expected = busy_picture(*this);
    CHECK(std::ranges::count(expected, 0) < std::ssize(expected) / 10);
    std::istringstream built(TESSERA_ISAS);
    int compared = 0;
    for (std::string isa; built >> isa;) {
        for (const char* threads : {"1", "3"}) {
            INFO(isa, " on ", std::string(threads), " threads");
            const Variable chosen_isa("TESSERA_ISA", isa), chosen_threads("TESSERA_THREADS", threads);
            std::optional<Gpu> other;
            const std::string printed = errors_printed_by([&] {
                try {
                    other.emplace(DeviceOptions{.validate = false});
                } catch (const VulkanError& error) {
                    CHECK(error.result == VK_ERROR_INITIALIZATION_FAILED);
                }
            });
            if (printed.find("which this CPU or this build lacks") != std::string::npos) continue;
            CHECK(busy_picture(other.value()) == expected);
            ++compared;
        }
    }
    CHECK(compared >= 2);
}

// lavapipe leaks, and brings another version of LLVM into the process.
TEST_CASE("Tessera and lavapipe draw in one process" *
          doctest::skip(!on_tessera() || is_sanitized() || !std::filesystem::exists(LAVAPIPE_MANIFEST))) {
    if (!in_own_process()) return;
    const Variable both("VK_DRIVER_FILES", LAVAPIPE_MANIFEST ":" + driver_manifest()),
        no_cache("MESA_SHADER_CACHE_DISABLE", "true");
    // The loader unloads the drivers with each instance.
    for (const char* color : {"red", "green"}) {
        VkInstance instance = create_instance();
        std::vector<VkPhysicalDevice> devices = list<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance);
        REQUIRE(devices.size() == 2);
        {
            Gpu first({.physical = devices[0]}), other({.physical = devices[1]});
            for (Gpu* const gpu : {&first, &other, &first}) {
                CHECK(gpu->picture_of({.fragment = paint(color)}) == all(color[0]));
            }
        }
        vkDestroyInstance(instance, nullptr);
    }
}

TEST_CASE("instances come and go") {
    if (!in_own_process()) return;
    for (const char* color : {"red", "green"}) {
        VkInstance instance = create_instance();
        VkPhysicalDevice physical = list<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance).at(0);
        CHECK(Gpu({.physical = physical}).picture_of({.fragment = paint(color)}) == all(color[0]));
        vkDestroyInstance(instance, nullptr);
    }
}

}  // namespace
}  // namespace tessera::test

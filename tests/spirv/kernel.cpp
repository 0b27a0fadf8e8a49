#include "tests/spirv/kernel.hpp"

#include <cstdlib>
#include <spirv-tools/libspirv.hpp>

#include "tests/stages/rig.hpp"
#include "tests/support/refusal.hpp"

namespace tessera::test {

namespace {

/// These tests are of what is compiled now.
[[maybe_unused]] const int without_cache = setenv("TESSERA_SHADER_CACHE", "", 1);

Numbers run_on(const Device& device, const Kernel& kernel) {
    const Buffer buffer = device.create_buffer(kernel.data, BufferUsage::Storage);
    BindGroupDescriptor group;
    if (kernel.more_bindings) group.entries = kernel.more_bindings(device);
    group.entries.push_back({0, buffer});
    CommandEncoder encoder = device.create_command_encoder();
    encoder.compute_pass([&](ComputePass& pass) {
        pass.set_pipeline(device.create_compute_pipeline({compile_shader(device, kernel.source)}));
        pass.set_bind_group(0, device.create_bind_group(group));
        pass.set_push_constants(kernel.pushed);
        pass.dispatch(kernel.groups[0], kernel.groups[1], kernel.groups[2]);
    });
    device.queue().submit(encoder.finish());
    return read_as<uint32_t>(device, buffer);
}

}  // namespace

ShaderSource glsl(ShaderStage stage, const std::string& text) {
    return {.glsl = "#version 450\n" + text, .stage = stage, .name = "test"};
}

ShaderSource assembled(const std::string& text) {
    ShaderSource source{.name = "test"};
    REQUIRE(spvtools::SpirvTools(SPV_ENV_UNIVERSAL_1_3).Assemble(text, &source.spirv));
    return source;
}

const std::vector<Device>& devices() {
    static const std::vector<Device> all = [] {
        std::vector<Device> made;
        for (const Isa isa : supported_isas()) made.emplace_back(DeviceDescriptor{unsigned(made.size() + 1), isa});
        return made;
    }();
    return all;
}

Numbers run(const Kernel& kernel) {
    const Numbers first = run_on(devices()[0], kernel);
    for (const Device& device : std::span(devices()).subspan(1)) {
        INFO(isa_name(device.isa()));
        CHECK(run_on(device, kernel) == first);
    }
    return first;
}

ShaderSource on_data(uint32_t invocations, const std::string& text) {
    return glsl(ShaderStage::Compute, "layout(local_size_x = " + std::to_string(invocations) +
                                          ") in; layout(binding = 0) buffer Data { uint data[]; };\n" + text);
}

Numbers map(const std::string& text, const Numbers& numbers, uint32_t n) {
    // That leaves the last packet of each workgroup half empty.
    constexpr uint32_t invocations = 40;
    const std::string main =
        "\nvoid main() { uint i = gl_GlobalInvocationID.x; if (i < data.length()) data[i] = f(data[i]); }";
    return run({on_data(invocations, "layout(push_constant) uniform N { uint n; };\n" + text + main),
                numbers,
                {uint32_t(numbers.size() / invocations + 1), 1, 1},
                {},
                {n}});
}

void check_map(const std::string& text, const std::function<uint32_t(uint32_t)>& expected, uint32_t n) {
    Numbers numbers(200);
    // The first packets are alike in what the tests branch on, and the later ones diverge.
    for (uint32_t i = 0; i < numbers.size(); ++i) numbers[i] = i < 40 ? i / 16 : i * 77 % 200;
    const Numbers results = map(text, numbers, n);
    for (size_t i = 0; i < numbers.size(); ++i) {
        INFO("x = ", numbers[i], ", n = ", n);
        REQUIRE(results[i] == expected(numbers[i]));
    }
}

std::string refusal(const ShaderSource& source) {
    return refusal_of<ShaderError>([&] { compile_shader(shared_device(), source); });
}

}  // namespace tessera::test

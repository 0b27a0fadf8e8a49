// The messages for pipelines that cannot be made.
#include "tests/api/rig.hpp"

namespace tessera::test {

namespace {

struct PipelineRig : Rig {
    using Descriptor = RenderPipelineDescriptor;

    /// The message for a good pipeline, "paint", after `change`.
    std::string broken(const std::function<void(Descriptor&)>& change) const {
        return REFUSAL(device.create_render_pipeline(with(painting(white(), pass_position()), change)));
    }
    /// Appends a variable in registers of its own.
    static void add(std::vector<ShaderVariable>& variables, uint32_t& registers, ShaderVariable variable) {
        variable.first_register = uint16_t(registers);
        registers += variable.components;
        variables.push_back(variable);
    }
    static void add_input(Shader& shader, ShaderVariable variable) {
        add(shader.inputs, shader.input_registers, variable);
    }
    static void add_output(Shader& shader, ShaderVariable variable) {
        add(shader.outputs, shader.output_registers, variable);
    }
};

}  // namespace

TEST_CASE_FIXTURE(PipelineRig, "refused: vertex layouts") {
    expect(broken([](Descriptor& d) { d.buffers.resize(17); }), {"\"paint\"", "17 vertex buffers", "16"});
    expect(broken([](Descriptor& d) { d.buffers[0].stride = 2052; }), {"\"paint\"", "buffer 0 is 2052", "2048"});
    expect(broken([](Descriptor& d) { d.buffers[0].attributes[0].offset = 4; }),
           {"\"paint\"", "location 0", "bytes 4 to 20", "stride of vertex buffer 0 is 16"});
    expect(broken([](Descriptor& d) { d.buffers[0] = {0, StepMode::Vertex, {{VertexFormat::Float32, 2046}}}; }),
           {"\"paint\"", "2046 to 2050", "2048"});
    expect(broken([](Descriptor& d) { d.buffers[0].attributes[0] = {}; }), {"\"paint\"", "location 0", "Undefined"});
    expect(broken([](Descriptor& d) { d.buffers[0].attributes[0].location = 32; }), {"\"paint\"", "location 32", "32"});
    expect(broken([](Descriptor& d) { d.buffers[0].attributes.push_back({VertexFormat::Float32, 0, 0}); }),
           {"\"paint\"", "two attributes have location 0"});
    expect(broken([](Descriptor& d) { d.buffers[0].attributes[0].location = 1; }),
           {"\"paint\"", "reads location 0", "1"});
    expect(broken([](Descriptor& d) { d.buffers[0].attributes[0].format = VertexFormat::Uint8x4; }),
           {"\"paint\"", "location 0 gives UInt", "takes Float"});
}

TEST_CASE_FIXTURE(PipelineRig, "refused: shaders") {
    using enum Semantic;
    expect(broken([](Descriptor& d) { d.shaders = {}; }), {"\"paint\"", "no vertex shader"});
    expect(broken([](Descriptor& d) { d.shaders = {white(), cover()}; }),
           {"vertex shader", "\"paint\"", "fragment stage"});
    expect(broken([](Descriptor& d) { d.shaders.fragment.functions[2] = nullptr; }),
           {"fragment shader", "\"paint\"", "lacks a function"});
    expect(broken([](Descriptor& d) { d.shaders.vertex.outputs[0].semantic = User; }), {"\"paint\"", "no Position"});
    expect(broken([](Descriptor& d) { add_input(d.shaders.vertex, {FrontFacing}); }),
           {"vertex shader", "\"paint\"", "takes FrontFacing"});
    expect(broken([](Descriptor& d) { add_output(d.shaders.vertex, {Position, ScalarType::Float, 4}); }),
           {"\"paint\"", "returns Position more than once"});
    expect(broken([](Descriptor& d) { d.shaders.fragment.output_registers = 3; }),
           {"\"paint\"", "4 components from register 0 of 3"});
    expect(broken([](Descriptor& d) {
               for (uint16_t i = 0; i < 9; ++i) add_output(d.shaders.vertex, {.semantic = ClipDistance, .location = i});
           }),
           {"\"paint\"", "9 clip and cull distances", "8"});
}

TEST_CASE_FIXTURE(PipelineRig, "refused: shaders' resources") {
    const auto needing = [&](const ShaderResource& resource) {
        return broken([&](Descriptor& d) { d.shaders.fragment.resources = {resource}; });
    };
    expect(needing({.group = 4}), {"\"paint\"", "bind group 4", "4 groups"});
    expect(needing({.kind = ResourceKind::PushConstants, .min_size = 260}), {"\"paint\"", "260", "256"});
    expect(needing({.alignment = 128}), {"\"paint\"", "128", "64"});
}

TEST_CASE_FIXTURE(PipelineRig, "refused: varyings") {
    const auto passing = [&](uint16_t count, ShaderVariable given, ShaderVariable taken) {
        return broken([&](Descriptor& d) {
            for (uint16_t i = 0; i < count; ++i, ++given.location, ++taken.location) {
                add_output(d.shaders.vertex, given);
                add_input(d.shaders.fragment, taken);
            }
        });
    };
    CHECK(passing(32, {.components = 4}, {.components = 4}) == "not refused");
    expect(passing(33, {.components = 4}, {.components = 4}), {"\"paint\"", "132", "128"});
    expect(passing(1, {}, {.location = 1}), {"\"paint\"", "varying 1", "does not return"});
    expect(passing(1, {.components = 2}, {.components = 3}), {"\"paint\"", "varying 0 as 3 x Float", "2 x Float"});
    expect(passing(1, {}, {.type = ScalarType::Sint}), {"\"paint\"", "1 x Int", "1 x Float"});
}

TEST_CASE_FIXTURE(PipelineRig, "refused: colour targets") {
    expect(broken([](Descriptor& d) { d.targets.resize(9); }), {"\"paint\"", "9 targets", "8"});
    expect(broken([](Descriptor& d) { d.targets[0] = {}; }), {"\"paint\"", "target 0 is Undefined"});
    expect(broken([](Descriptor& d) { d.targets[0] = {Format::Rgb9e5Ufloat}; }),
           {"\"paint\"", "target 0 is Rgb9e5Ufloat"});
    expect(broken([](Descriptor& d) { d.targets[0] = {Format::R32Uint, additive_blending}; }),
           {"\"paint\"", "target 0 blends", "R32Uint"});
    expect(broken([](Descriptor& d) { d.targets[0] = {Format::R32Uint}; }),
           {"\"paint\"", "output 0 is Float", "R32Uint", "takes UInt"});
    expect(broken([](Descriptor& d) { d.targets.push_back({Format::R8Unorm}); }),
           {"\"paint\"", "target 1", "no fragment"});

    const auto three_into = [&](const ColorTargetState& state) {
        return broken([&](Descriptor& d) {
            d.shaders.fragment.outputs[0].components = 3;
            d.targets = {state};
        });
    };
    expect(three_into({Format::Rgba8Unorm}), {"\"paint\"", "3 components", "Rgba8Unorm", "4"});
    expect(three_into({Format::Rg8Unorm, alpha_blending}), {"\"paint\"", "3 components", "source alpha needs 4"});
    CHECK(three_into({.format = Format::Rgba8Unorm, .write_mask = ColorWrite::Color}) == "not refused");
    CHECK(three_into({Format::Rg8Unorm}) == "not refused");
}

TEST_CASE_FIXTURE(PipelineRig, "refused: primitive, depth, stencil and multisample state") {
    expect(broken([](Descriptor& d) { d.primitive.topology = Topology(11); }), {"\"paint\"", "topology is 11", "10"});
    expect(broken([](Descriptor& d) { d.primitive.line_width = 0; }), {"\"paint\"", "line_width is 0", "1024"});
    expect(broken([](Descriptor& d) { d.depth_stencil.format = Format::R32Float; }),
           {"\"paint\"", "R32Float", "no depth"});
    expect(broken([](Descriptor& d) { d.depth_stencil.bias.slope_scale = infinity; }),
           {"\"paint\"", "(0, inf, 0)", "finite"});
    expect(broken([](Descriptor& d) {
               d.depth_stencil = {.format = Format::Depth16Unorm, .stencil_back = {Compare::Equal}};
           }),
           {"\"paint\"", "stencil", "Depth16Unorm"});
    expect(broken([](Descriptor& d) { add_output(d.shaders.fragment, {Semantic::FragDepth}); }),
           {"\"paint\"", "FragDepth", "Undefined"});
    expect(broken([](Descriptor& d) { d.multisample.count = 8; }), {"\"paint\"", "is 8", "1 or 4"});
    expect(broken([](Descriptor& d) { d.multisample.alpha_to_coverage = true; }),
           {"\"paint\"", "count is 1", "needs 4"});
    expect(broken([](Descriptor& d) {
               d.multisample = {.count = 4, .alpha_to_coverage = true};
               d.shaders.fragment = {};
           }),
           {"\"paint\"", "output 0 has no alpha"});
}

}  // namespace tessera::test

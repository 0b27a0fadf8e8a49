// The messages for bind groups that cannot be made or set, or that do not fit a draw's shaders.
#include "tests/api/rig.hpp"

namespace tessera::test {

namespace {

struct BindingRig : Rig {
    /// The message for a draw whose shader needs `resource`, with `bound` as group 0.
    std::string drawing(const ShaderResource& resource, const BindGroup& bound,
                        std::vector<uint32_t> offsets = {}) const {
        const Shader fragment = with(white(), [&](Shader& shader) { shader.resources = {resource}; });
        return REFUSAL(
            draw(main_pass(), pipeline(fragment), [&](RenderPass& pass) { pass.set_bind_group(0, bound, offsets); }));
    }

    Buffer uniforms = buffer("uniforms", 64, BufferUsage::Uniform);
    Sampler plain = device.create_sampler({}, "plain");
};

}  // namespace

TEST_CASE_FIXTURE(BindingRig, "refused: bind groups") {
    expect(REFUSAL(group(buffer("mesh", 4, BufferUsage::Vertex | BufferUsage::Index))),
           {"binding 0 of bind group \"group\"", "\"mesh\"", "Vertex | Index", "Uniform or Storage"});
    expect(REFUSAL(group(uniforms.slice(60, 8))), {"\"group\"", "8 bytes at offset 60", "\"uniforms\"", "64"});
    expect(REFUSAL(group(plain, true)), {"\"group\"", "dynamic_offset", "\"plain\""});
    expect(REFUSAL(device.create_bind_group({{{2, plain}, {2, uniforms}, {0, plain}, {2, plain}}, "group"})),
           {"\"group\"", "2 appears twice"});
}

TEST_CASE_FIXTURE(BindingRig, "refused: setting bind groups and push constants") {
    expect(REFUSAL(render(main_pass(), [&](RenderPass& pass) { pass.set_bind_group(4, group(plain)); })),
           {"set_bind_group", "\"main\"", "index is 4", "4 groups"});
    expect(drawing({}, group(uniforms, true)), {"\"main\"", "0 dynamic offsets", "\"group\"", "1 dynamic"});
    expect(drawing({}, group(uniforms.slice(8, 16), true), {44}),
           {"offset 44", "\"group\"", "\"uniforms\"", "limit is 40"});
    expect(REFUSAL(render(main_pass(), [](RenderPass& pass) { pass.set_push_constants(Bytes(257)); })),
           {"\"main\"", "257", "256"});
    expect(REFUSAL(draw(main_pass(), pipeline(pushed_color()))),
           {"draw 0", "\"paint\"", "16 bytes of push constants", "0 are set"});
    expect(
        REFUSAL(draw(main_pass(), pipeline(pushed_color()), [](RenderPass& pass) { pass.set_push_constants(1.0F); })),
        {"\"paint\"", "16 bytes", "4 are set"});
}

TEST_CASE_FIXTURE(BindingRig, "refused: missing bindings, and those of the wrong kind") {
    expect(drawing({.group = 1}, group(uniforms)), {"draw 0", "\"main\"", "\"paint\"", "group 1", "not set"});
    expect(drawing({.binding = 5}, group(uniforms)),
           {"\"paint\"", "binding 5 of group 0", "\"group\"", "no such binding"});
    expect(drawing({ResourceKind::UniformBuffer}, group(plain)), {"\"paint\"", "as a buffer", "sampler \"plain\""});
    expect(drawing({ResourceKind::Texture}, group(uniforms)), {"\"paint\"", "as a texture", "buffer \"uniforms\""});
    expect(drawing({ResourceKind::Sampler}, group(texture("t"))), {"\"paint\"", "as a sampler", "texture \"t\""});
    expect(drawing({ResourceKind::StorageBuffer}, group(uniforms)),
           {"\"paint\"", "\"uniforms\"", "Uniform", "needs Storage"});
}

TEST_CASE_FIXTURE(BindingRig, "refused: uniform ranges") {
    const ShaderResource matrix{.min_size = 32, .alignment = 16};
    expect(drawing(matrix, group(uniforms.slice(0, 28))), {"\"paint\"", "32 bytes", "28 are bound", "\"uniforms\""});
    expect(drawing(matrix, group(uniforms, true), {48}), {"\"paint\"", "32 bytes", "16 are bound", "\"uniforms\""});
    expect(drawing(matrix, group(uniforms.slice(4))), {"\"paint\"", "offset 4", "\"uniforms\"", "multiple of 16"});
    expect(drawing(matrix, group(uniforms, true), {8}), {"\"paint\"", "offset 8", "\"uniforms\"", "multiple of 16"});
}

TEST_CASE_FIXTURE(BindingRig, "refused: textures and samplers that the shader cannot use") {
    using enum ResourceKind;
    const tessera::Texture depth = texture("depth", Format::Depth32FloatStencil8);
    expect(drawing({.kind = Texture, .dimension = ViewDimension::Cube}, group(texture("t"))),
           {"as Cube", "\"t\" is D2"});
    expect(drawing({Texture}, group(texture("t", Format::R8Sint))), {"as Float", "\"t\" is R8Sint", "gives Int"});
    expect(drawing({Texture}, group(depth.create_view({.aspect = Aspect::Stencil}))),
           {"as Float", "\"depth\"", "gives UInt"});
    expect(drawing({Texture}, group(texture("t", Format::R8Unorm, {4, 4}, 1, 4))), {"not multisampled", "\"t\" is 4"});
    expect(drawing({.kind = Texture, .multisampled = true}, group(texture("t"))), {"as multisampled", "\"t\" is 1"});
    expect(drawing({ComparisonSampler}, group(plain)), {"ComparisonSampler", "\"plain\" does not compare"});
    expect(drawing({Sampler}, group(device.create_sampler({.compare = Compare::Less}, "shadow"))),
           {"TextureSampler", "\"shadow\" compares by Less"});
}

TEST_CASE_FIXTURE(BindingRig, "refused: a later draw is checked again when its group, offset or pipeline changes") {
    const auto second_draw = [&](const Record& change) {
        return REFUSAL(draw(main_pass(), pipeline(uniform_color()), [&](RenderPass& pass) {
            pass.set_bind_group(0, group(uniforms));
            pass.draw(3);
            change(pass);
        }));
    };
    expect(second_draw([&](RenderPass& pass) { pass.set_bind_group(0, group(plain)); }), {"draw 1", "as a buffer"});
    expect(second_draw([&](RenderPass& pass) { pass.set_bind_group(0, group(uniforms, true), {60}); }),
           {"draw 1", "4 are bound"});
    expect(second_draw([&](RenderPass& pass) { pass.set_pipeline(pipeline(copy_texel())); }),
           {"draw 1", "as a texture"});
}

}  // namespace tessera::test

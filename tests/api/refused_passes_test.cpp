// The messages for render passes that cannot be recorded, and for pipelines and textures that do not fit them.
#include "tests/api/rig.hpp"

namespace tessera::test {

namespace {

struct PassRig : Rig {
    /// The message for a pass labelled "main".
    std::string starting(RenderPassDescriptor descriptor) const {
        descriptor.label = "main";
        return REFUSAL(render(descriptor));
    }
    std::string drawing(RenderPassDescriptor descriptor, const RenderPipelineDescriptor& state,
                        const Record& prepare = {}) const {
        descriptor.label = "main";
        return REFUSAL(draw(descriptor, device.create_render_pipeline(state), prepare));
    }
    [[nodiscard]] std::vector<ColorAttachment> colors(size_t count) const {
        std::vector<ColorAttachment> attachments(count);
        for (ColorAttachment& attachment : attachments) attachment.view = texture("color");
        return attachments;
    }
    static RenderPipelineDescriptor testing_depth(const Shader& fragment, bool write) {
        RenderPipelineDescriptor descriptor = painting(fragment);
        descriptor.depth_stencil = {.format = Format::Depth32Float, .depth_write = write};
        return descriptor;
    }

    Texture depth = texture("depth", Format::Depth32Float);
    Texture many = texture("many", Format::Rgba8Unorm, {4, 4}, 1, 4);
};

}  // namespace

TEST_CASE_FIXTURE(PassRig, "refused: attachments") {
    using enum Format;
    expect(starting({}), {"\"main\"", "no attachments"});
    expect(starting({colors(17)}), {"\"main\"", "17", "16"});
    expect(starting({{{texture("t", R8Unorm, {4, 4, 3}, 2)}}}),
           {"\"main\"", "\"t\"", "2 mip levels and 3 layers", "1 level"});
    expect(starting({{{.view = target, .depth_slice = 1}}}), {"\"main\"", "depth_slice is 1", "\"target\"", "is 1"});
    expect(starting({{{target}, {texture("t", R8Unorm, {4, 5})}}}),
           {"attachment 1", "\"t\"", "4x5", "\"target\"", "4x4"});
    expect(starting({{{many}}, {depth}}), {"\"main\"", "\"depth\"", "1 samples", "\"many\"", "4"});
    expect(starting({{{target}, {target.create_view()}}}), {"\"main\"", "attachment 1", "same image", "attachment 0"});
    expect(starting({{{depth}}}), {"\"main\"", "\"depth\"", "Depth32Float", "as colour"});
    expect(starting({.depth_stencil = {target}}), {"\"main\"", "\"target\"", "Rgba8Unorm", "no depth"});
    expect(starting({.depth_stencil = {texture("t", Depth32FloatStencil8).create_view({.aspect = Aspect::Depth})}}),
           {"\"main\"", "\"t\"", "only the Depth aspect"});
    expect(starting({.colors = {{target}}, .area = Rect{2, 0, 3, 4}}), {"\"main\"", "3x4 at (2, 0)", "4x4"});
    expect(starting({.colors = {{target}}, .area = Rect{0, -1, 1, 1}}), {"\"main\"", "1x1 at (0, -1)", "4x4"});
}

TEST_CASE_FIXTURE(PassRig, "refused: clear values and resolves") {
    expect(starting({{{texture("ids", Format::R8Uint), Clear{256}}}}), {"\"main\"", "\"ids\"", "256", "0 to 255"});
    expect(starting({{{texture("ids", Format::R16Sint), Clear{0.5}}}}), {"\"ids\"", "0.5", "-32768 to 32767"});
    expect(starting({{{texture("ids", Format::R32Uint), Clear{not_a_number}}}}), {"\"ids\"", "nan", "0 to 4294967295"});
    expect(starting({.depth_stencil = {depth, ClearDepth{1.5F}}}), {"\"main\"", "\"depth\"", "1.5", "0 to 1"});
    expect(starting({{{.view = target, .resolve_target = texture("t")}}}),
           {"\"target\"", "1 samples", "\"t\"", "4 to 1"});
    expect(starting({{{.view = many, .resolve_target = texture("t", Format::Bgra8Unorm)}}}),
           {"\"t\"", "Bgra8Unorm", "\"many\"", "Rgba8Unorm"});
}

TEST_CASE_FIXTURE(PassRig, "refused: subpasses") {
    const auto two = [&](const Subpass& second) {
        return starting({.colors = colors(2), .subpasses = {{{0}}, second}});
    };
    expect(starting({colors(9)}), {"\"main\"", "subpass 0", "9", "8"});
    expect(two({{2}}), {"\"main\"", "subpass 1", "attachment 2", "has 2"});
    expect(two({{1}, {7}}), {"\"main\"", "subpass 1", "attachment 7", "has 2"});
    expect(two({{1, 1}}), {"\"main\"", "subpass 1", "attachment 1 twice"});
    expect(two({{1}, {1}}), {"\"main\"", "subpass 1", "both draws to and reads colour attachment 1"});
    expect(two({{1}, {Subpass::depth}}), {"\"main\"", "subpass 1", "no depth attachment"});
    expect(drawing({.colors = colors(2), .subpasses = {{{0}}, {{1}}}}, painting()),
           {"\"main\"", "ends in subpass 0", "has 2"});
    expect(drawing({colors(1)}, painting(), &RenderPass::next_subpass), {"\"main\"", "subpass 0 is the last of 1"});
}

TEST_CASE_FIXTURE(PassRig, "refused: pipelines that do not fit the attachments") {
    expect(drawing({colors(2)}, painting()), {"draw 0", "\"main\"", "\"paint\"", "1 targets", "2 colour"});
    expect(drawing({{{texture("t", Format::Rgba8UnormSrgb)}}}, painting()),
           {"\"paint\"", "Rgba8Unorm,", "Rgba8UnormSrgb"});
    expect(drawing({{{many}}}, painting()), {"\"paint\"", "is 1", "sample_count is 4"});
    expect(drawing({colors(1)}, testing_depth(white(), true)), {"\"paint\"", "Depth32Float", "missing"});
    expect(drawing({colors(1), {texture("t", Format::Depth16Unorm)}}, testing_depth(white(), true)),
           {"\"paint\"", "Depth32Float", "Depth16Unorm"});
    expect(drawing({.colors = {{target}, {texture("t", Format::R8Unorm)}}, .subpasses = {{{0}}, {{1}}}}, painting(),
                   [](RenderPass& pass) {
                       pass.draw(3);
                       pass.next_subpass();
                   }),
           {"draw 1", "\"paint\"", "Rgba8Unorm", "attachment 1 is R8Unorm"});
}

TEST_CASE_FIXTURE(PassRig, "refused: input attachments") {
    expect(drawing({colors(1)}, painting(copy_input())), {"\"paint\"", "InputAttachment 0", "0 inputs"});
    expect(drawing({.colors = {{target}, {texture("t", Format::R8Uint)}}, .subpasses = {{{0}, {1}}}},
                   painting(copy_input())),
           {"\"paint\"", "as Float", "R8Uint", "UInt"});
    expect(drawing({.colors = {{target}}, .depth_stencil = {depth}, .subpasses = {{{0}, {Subpass::depth}}}},
                   testing_depth(copy_input(), true)),
           {"\"paint\"", "writes depth", "input"});
}

TEST_CASE_FIXTURE(PassRig, "refused: sampling an attachment that is being written") {
    const auto bind = [&](const TextureView& view) {
        return [=, this](RenderPass& pass) { pass.set_bind_group(0, group(view)); };
    };
    expect(drawing({{{target}}}, painting(copy_texel()), bind(target)),
           {"draw 0", "samples texture \"target\"", "attachment 0"});
    expect(drawing({{{.view = many, .resolve_target = target}}},
                   with(painting(copy_texel()), [](auto& state) { state.multisample.count = 4; }), bind(target)),
           {"samples texture \"target\"", "resolve target 0"});

    const Texture chain = texture("chain", Format::Rgba8Unorm, {8, 8}, 2);
    expect(drawing({{{chain.create_view({.base_mip_level = 1})}}}, painting(copy_texel()), bind(chain)),
           {"samples texture \"chain\"", "attachment 0"});

    const RenderPassDescriptor loading{colors(1), {depth, LoadOp::Load}};
    expect(drawing({colors(1), {depth}}, testing_depth(copy_texel(), false), bind(depth)),
           {"samples", "depth attachment"});
    expect(drawing(loading, testing_depth(copy_texel(), true), bind(depth)), {"samples", "depth attachment"});
    expect(drawing(loading, testing_depth(copy_texel(), false),
                   [&](RenderPass& pass) {
                       bind(depth)(pass);
                       pass.draw(3);
                       pass.set_pipeline(device.create_render_pipeline(testing_depth(white(), true)));
                   }),
           {"draw 1", "\"paint\" writes the depth attachment", "\"depth\""});
}

}  // namespace tessera::test

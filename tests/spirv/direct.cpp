#include "tests/spirv/direct.hpp"

#include "pipeline/executor/dispatch.hpp"
#include "pipeline/executor/executor.hpp"
#include "pipeline/executor/program.hpp"
#include "pipeline/spirv/stage.hpp"

namespace tessera::test {

namespace {

std::vector<Binding> table_for(const Shader& shader, const std::vector<Binding>& bindings, SamplerState& sampler) {
    std::vector<Binding> table;
    table.reserve(shader.resources.size());
    for (const ShaderResource& resource : shader.resources) {
        table.push_back(resource.kind == ResourceKind::Sampler ? Binding{&sampler} : bindings.at(resource.binding));
    }
    return table;
}

executor::Program link_for(const DirectDraw& draw) {
    const executor::VertexStream constant;
    std::vector<executor::VertexElement> elements(draw.attributes.size() / 4);
    for (uint32_t i = 0; i < elements.size(); ++i) elements[i] = {i, 0, 16 * i, Format::Rgba32Float};
    executor::ProgramDescription description{.streams = {&constant, 1}, .elements = elements};
    for (const Shader& shader : draw.shaders) description.shaders.at(size_t(shader.stage)) = &shader;
    return executor::link_program(description, shared_device().isa());
}

}  // namespace

Shader compile_variant(const ShaderSource& source, const spirv::Variant& variant) {
    return spirv::compile_stage(source, variant, shared_device().isa(), {}).shader;
}

SampledImage image_of(Numbers& words, executor::ImageLayout layout, ViewDimension dimension) {
    layout.row_pitch = layout.width;
    REQUIRE(layout.texel_count() == words.size());
    return executor::ImageMemory{layout, std::as_writable_bytes(std::span(words))}.sampled(
        {.levels = layout.levels, .layers = layout.layers}, layout.format, dimension,
        executor::kernels_for(shared_device().isa()));
}

void dispatch_directly(const Shader& shader, const std::vector<Binding>& bindings, SamplerState sampler) {
    executor::Workers workers(1);
    executor::run_dispatch(workers, {shader.functions[0], table_for(shader, bindings, sampler).data(), {1, 1, 1}});
}

Numbers draw_directly(const DirectDraw& draw) {
    const executor::ImageLayout layout{Format::R32Uint, 2, 2, draw.layers, 1, draw.samples, 2};
    Numbers pixels(layout.texel_count());
    const executor::ImageMemory target{layout, std::as_writable_bytes(std::span(pixels))};
    const executor::Program program = link_for(draw);
    const bool patches = bool(program.control);
    const executor::DrawState state{.program = &program,
                                    .primitive = {patches ? Topology::PatchList : Topology::TriangleList},
                                    .targets = {{{layout.format}}},
                                    .multisample = {draw.samples},
                                    .viewport = {0, 0, 2, 2},
                                    .scissor = {0, 0, 2, 2}};
    SamplerState sampler;
    const std::vector<Binding> table = table_for(draw.shaders.back(), draw.bindings, sampler);
    const executor::Bytes attributes = std::as_bytes(std::span(draw.attributes));
    executor::Draw three{.state = &state, .vertex_buffers = &attributes, .arguments = {3, 1}};
    three.bindings[size_t(ShaderStage::Fragment)] = table.data();
    executor::Workers workers(1);
    executor::Executor(shared_device().isa(), workers, {})
        .render({.colors = {{.surface = target.surface(0, 0, layout.format), .store = true}},
                 .height = 2,
                 .samples = draw.samples,
                 .layers = draw.layers,
                 .view_index = draw.view_index,
                 .area = state.scissor,
                 .subpasses = {{.colors = {0}}},
                 .draws = {three}});
    return pixels;
}

}  // namespace tessera::test

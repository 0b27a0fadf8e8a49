// Pipelines, what they read, and draws.
#include "tests/fuzz/api/session.hpp"
#include "tests/stages/shaders.hpp"
#include "tests/support/fixture.hpp"

namespace tessera::fuzz {

namespace {

using namespace test::shaders;

Shader fragment_shader_for(Choices& choices, const PassShape& shape) {
    if (shape.colors.empty()) return {};
    if (shape.colors.size() > 1) return two_colors();
    const ScalarType type =
        size_t(shape.colors[0]) < format_count ? format_info(shape.colors[0]).scalar_type() : ScalarType{};
    if (type != ScalarType::Float) return type == ScalarType::Uint ? uint_color() : sint_color();
    return choices.among({color,
                          linear_color,
                          flat_color,
                          centroid_color,
                          per_sample_color,
                          cutout,
                          early_cutout,
                          written_depth,
                          frag_coord,
                          point_coord,
                          primitive_id,
                          derivatives,
                          tinted_input,
                          texture_1d,
                          texture_2d,
                          texture_2d_array,
                          texture_cube,
                          texture_3d,
                          texture_cube_array,
                          texture_level,
                          texture_bias,
                          texture_offset,
                          texture_gradient,
                          texture_compare,
                          texture_fetch,
                          texture_samples})();
}

BlendComponent any_blend(Choices& choices) {
    const BlendFactor last = choices.rarely() ? BlendFactor::OneMinusSrc1Alpha : BlendFactor::SrcAlphaSaturated;
    return {choices.enumerator(last), choices.enumerator(last), choices.enumerator(BlendOp::Max)};
}

StencilFace any_stencil(Choices& choices) {
    if (!choices.one_in(3)) return {};
    const auto operation = [&] { return choices.enumerator(StencilOp::DecrementWrap); };
    return {choices.enumerator(Compare::Always), operation(), operation(), operation(), choices.byte(), choices.byte()};
}

PrimitiveState any_primitive(Choices& choices) {
    if (choices.one_in(2)) return {};
    return {choices.enumerator(Topology::TriangleStripAdjacency),
            choices.one_in(2),
            choices.enumerator(FrontFace::Cw),
            choices.enumerator(CullMode::FrontAndBack),
            choices.enumerator(PolygonMode::Point),
            choices.enumerator(ProvokingVertex::Last),
            choices.enumerator(DepthRange::NegativeOneToOne),
            choices.one_in(2),
            choices.real(0.5F, 6),
            choices.one_in(16)};
}

VertexBufferLayout any_vertex_layout(Choices& choices) {
    VertexBufferLayout layout = test::vertex_layout();
    layout.stride = choices.near(layout.stride);
    if (choices.rarely()) layout.step_mode = choices.enumerator(StepMode::Instance);
    for (VertexAttribute& attribute : layout.attributes) {
        if (choices.one_in(32)) attribute.format = VertexFormat(choices.enumerator(Format::Argb4Unorm));
        if (choices.rarely()) attribute.offset = choices.near(choices.below(64));
    }
    return layout;
}

void add_stages(Choices& choices, RenderPipelineDescriptor& pipeline) {
    if (choices.one_in(8)) {
        pipeline.primitive.topology = Topology::PatchList;
        pipeline.tessellation = {control_four(),
                                 choices.among({evaluate_quad, evaluate_triangle})(),
                                 {choices.enumerator(Domain::Isolines), choices.enumerator(Spacing::FractionalEven),
                                  choices.enumerator(FrontFace::Cw), choices.one_in(4)}};
    }
    if (choices.one_in(8)) {
        pipeline.geometry = choices.among({shrink, copy_with_room, sprite, sized_point})();
        if (!pipeline.tessellation.control && pipeline.geometry.input_vertices == 1) {
            pipeline.primitive.topology = Topology::PointList;
        }
    }
    if (choices.one_in(4)) pipeline.stream_output = {{choices.near(32), {{choices.near(0), choices.near(16)}}}};
}

RenderPipelineDescriptor any_pipeline(Choices& choices, const PassShape& shape) {
    RenderPipelineDescriptor pipeline{
        .shaders = {choices.among({place, place_sized, place_clipped, place_instanced})(),
                    fragment_shader_for(choices, shape)},
        .buffers = {any_vertex_layout(choices)},
        .primitive = any_primitive(choices),
        .multisample = {choices.near(shape.samples), choices.near(~0U), shape.samples > 1 && choices.one_in(4)}};
    for (const Format format : shape.colors) {
        ColorTargetState& target = pipeline.targets.emplace_back(ColorTargetState{format});
        if (choices.one_in(3)) target.blend = BlendState{any_blend(choices), any_blend(choices)};
        if (choices.one_in(4)) target.write_mask = choices.enumerator(ColorWrite::All);
    }
    if (shape.depth != Format::Undefined) {
        pipeline.depth_stencil = {shape.depth, !choices.one_in(4), choices.enumerator(Compare::Always)};
        if (format_info(shape.depth).stencil) pipeline.depth_stencil.stencil_front = any_stencil(choices);
        if (format_info(shape.depth).stencil) pipeline.depth_stencil.stencil_back = any_stencil(choices);
        if (choices.one_in(4)) pipeline.depth_stencil.bias = {choices.real(), choices.real(), choices.real()};
    }
    add_stages(choices, pipeline);
    return pipeline;
}

SamplerState any_sampler(Choices& choices, bool compares) {
    const auto address = [&] { return choices.enumerator(AddressMode::MirrorClampToEdge); };
    const auto filter = [&] { return choices.enumerator(Filter::Linear); };
    SamplerState state{address(), address(),          address(),          filter(),      filter(),
                       filter(),  choices.real(0, 1), choices.real(1, 9), choices.real()};
    if (compares) state.compare = choices.enumerator(Compare::Always);
    if (choices.one_in(8)) state.mag_filter = state.min_filter = state.mipmap_filter = Filter::Linear;
    if (state.mipmap_filter == Filter::Linear && choices.one_in(2)) state.max_anisotropy = choices.near(8);
    state.border = choices.enumerator(BorderColor::OpaqueWhite);
    state.unnormalized_coordinates = choices.one_in(16);
    return state;
}

TextureView view_for(Session& session, const ShaderResource& resource, bool compared) {
    using enum ViewDimension;
    TextureDescriptor descriptor{session.extent(), compared ? Format::Depth16Unorm : session.format()};
    Extent& size = descriptor.size;
    switch (resource.dimension) {
        case D1: descriptor.dimension = TextureDimension::D1, size.height = 1; break;
        case D2: break;
        case D2Array: size.depth_or_layers = 3; break;
        case Cube: size = {size.width, size.width, 6}; break;
        case CubeArray: size = {size.width, size.width, 12}; break;
        case D3: descriptor.dimension = TextureDimension::D3, size.depth_or_layers = 5; break;
    }
    descriptor.sample_count = resource.multisampled ? 4 : 1;
    if (!resource.multisampled && session.choices.one_in(2)) descriptor.mip_level_count = all_levels;
    return session.view(session.texture(descriptor), {.dimension = resource.dimension});
}

BindGroup bindings_for(Session& session, const Shader& shader) {
    const bool compares =
        std::ranges::count(shader.resources, ResourceKind::ComparisonSampler, &ShaderResource::kind) > 0;
    const auto texture = std::ranges::find(shader.resources, ResourceKind::Texture, &ShaderResource::kind);
    if (texture == shader.resources.end()) return session.device.create_bind_group({});
    return session.device.create_bind_group(
        {{{0, view_for(session, *texture, compares)},
          {session.choices.near(1), session.device.create_sampler(any_sampler(session.choices, compares))}}});
}

test::Vertices any_vertices(Choices& choices) {
    const auto vector = [&](float low, float high) {
        return glm::vec4{choices.real(low, high), choices.real(low, high), choices.real(low, high),
                         choices.real(low, high)};
    };
    test::Vertices vertices(3 + choices.below(14));
    for (test::Vertex& vertex : vertices) {
        vertex = {
            {choices.real(), choices.real(), choices.real(-0.25F, 1.25F), choices.one_in(2) ? choices.real(-1, 3) : 1},
            vector(0, 1),
            vector(-1, 5),
            choices.real(0, 9),
            choices.real(-1, 3),
            choices.real(-1, 3)};
    }
    return vertices;
}

/// Counts stay small, since a draw of billions is valid and merely slow. Where it starts may be anything.
void draw(Session& session, RenderPass& pass, uint32_t vertices) {
    Choices& choices = session.choices;
    const Device& device = session.device;
    const DrawArguments plain{vertices + choices.one_in(16), 1 + choices.below(3), choices.near(0), choices.near(0)};
    if (choices.one_in(2)) {
        if (choices.one_in(4)) return pass.draw_indirect(device.create_buffer(plain, BufferUsage::Indirect));
        return pass.draw(plain.vertex_count, plain.instance_count, plain.first_vertex, plain.first_instance);
    }
    std::vector<uint32_t> indices(3 + choices.below(40));
    for (uint32_t& index : indices) index = choices.near(choices.below(vertices));
    const std::vector<uint16_t> narrow(indices.begin(), indices.end());
    pass.set_index_buffer(session.slice(choices.one_in(2) ? device.create_buffer(indices, BufferUsage::Index)
                                                          : device.create_buffer(narrow, BufferUsage::Index)));
    const DrawIndexedArguments indexed{uint32_t(indices.size()) + choices.one_in(16), plain.instance_count,
                                       plain.first_vertex, int32_t(choices.near(0)), plain.first_instance};
    if (choices.one_in(4)) return pass.draw_indexed_indirect(device.create_buffer(indexed, BufferUsage::Indirect));
    pass.draw_indexed(indexed.index_count, indexed.instance_count, indexed.first_index, indexed.base_vertex,
                      indexed.first_instance);
}

}  // namespace

void record_draw(Session& session, RenderPass& pass, const PassShape& shape) {
    Choices& choices = session.choices;
    const RenderPipelineDescriptor pipeline = any_pipeline(choices, shape);
    pass.set_pipeline(session.device.create_render_pipeline(pipeline));
    pass.set_bind_group(0, bindings_for(session, pipeline.shaders.fragment));
    // A shader casts z to an integer, in plain C++.
    pass.set_push_constants(glm::vec4{choices.real(), choices.real(), float(choices.below(4)), choices.real()});
    const test::Vertices vertices = any_vertices(choices);
    const Buffer buffer =
        choices.rarely() ? session.any_buffer() : session.device.create_buffer(vertices, BufferUsage::Vertex);
    const uint32_t slot = choices.near(0);
    pass.set_vertex_buffer(slot, session.slice(buffer));
    draw(session, pass, uint32_t(vertices.size()));
    ++session.outcome.draws;
}

}  // namespace tessera::fuzz

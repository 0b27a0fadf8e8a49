// Cases of vertex input, primitives, clipping, interpolation, depth, stencil, blending and multisampling: one or two
// passes, in which two pipelines draw over each other.
#include <algorithm>
#include <numeric>

#include "tests/differential/cases/builder.hpp"
#include "tests/differential/cases/outputs.hpp"

namespace tessera::test {

using namespace bench;

namespace {

constexpr uint32_t vertex_count = 32;
constexpr uint32_t instance_count = 5;

bool is_vertex_format(const FormatInfo& format) {
    return !format.depth && format.format != Format::Rgb10a2Uint && format.encoding != Encoding::Srgb &&
           format.encoding != Encoding::Ufloat && format.encoding != Encoding::SharedExponent;
}

/// One pipeline, and the draws that use it.
class Painter {
public:
    Painter(CaseBuilder& builder, const Attachments& attachments) : builder_(builder), attachments_(attachments) {
        Choices& state = builder.state;
        choose_primitives();
        choose_vertex_input();
        const ScalarType color_type = format_info(color_format_).scalar_type();
        shown_ = choose_shown();
        distances_ = color_type == ScalarType::Float && shown_ != Shown::Linear &&
                     pipeline_.primitive.polygon_mode == PolygonMode::Fill && state.flag("distances", 3);
        // llvmpipe applies cull distances to the pieces that clipping leaves, so a case has one or the other.
        culls_ = distances_ && builder.data.flag("cull_distance", 3);
        if (shown_ == Shown::Facing && pipeline_.primitive.polygon_mode != PolygonMode::Fill) shown_ = Shown::Flat;
        effect_ = choose_effect(state, attachments, shape_);
        pipeline_.program = surface_program(color_type, distances_, shown_, effect_);
        for (const Format format : attachments.colors) pipeline_.targets.push_back(choose_target(state, format));
        pipeline_.depth_stencil = choose_depth_stencil(state, attachments.depth);
        if (distances_ && !culls_) pipeline_.depth_stencil.bias.constant = 0;  // See positions().
        // llvmpipe takes the lines and points of a polygon to face the front.
        if (pipeline_.primitive.polygon_mode != PolygonMode::Fill) {
            pipeline_.depth_stencil.stencil_back = pipeline_.depth_stencil.stencil_front;
        }
        // Which samples alpha-to-coverage keeps is the implementation's choice, so it is left off.
        pipeline_.multisample.count = attachments.samples;
        if (attachments.samples > 1 && builder.data.flag("some_samples", 4)) {
            pipeline_.multisample.mask = builder.data.up_to("sample_mask", 15U);
        }
        id_ = builder.pipeline(pipeline_);
    }

    Draw draw() {
        Choices& data = builder_.data;
        const glm::vec4 constant = builder_.vector(0, 1);
        Draw draw{.pipeline = id_,
                  .geometry = geometry(),
                  .uniforms = {builder_.uniform(block())},
                  .viewport = viewport(),
                  .blend_constant = {constant.r, constant.g, constant.b, constant.a},
                  .stencil_reference = data.pick<uint8_t>({0, 1, 2, 130, 255})};
        if (can_scissor(attachments_) && data.flag("scissor", 4)) draw.scissor = inner_rect(builder_);
        return draw;
    }

    [[nodiscard]] bool blends() const {
        return std::ranges::any_of(pipeline_.targets,
                                   [](const ColorTargetState& target) { return bool(target.blend); });
    }

    static Rect inner_rect(CaseBuilder& builder) {
        const auto margin = [&] { return builder.data.below(14); };
        const uint32_t x = margin();
        const uint32_t y = margin();
        return {int32_t(x), int32_t(y), builder.size.width - x - margin(), builder.size.height - y - margin()};
    }

private:
    void choose_primitives() {
        Choices& state = builder_.state;
        Choices& data = builder_.data;
        PrimitiveState& primitive = pipeline_.primitive;
        using enum Topology;
        if (attachments_.samples > 1 && state.flag("lines", 3)) {
            shape_ = Shape::Lines;
            builder_.keep_to_one_tile();
        } else if (state.flag("points", 6)) {
            shape_ = Shape::Points;
        }
        primitive.topology = data.among("triangles", {TriangleList, TriangleStrip, TriangleFan});
        if (shape_ != Shape::Triangles && state.flag("polygon_mode", 3)) {
            primitive.polygon_mode = shape_ == Shape::Lines ? PolygonMode::Line : PolygonMode::Point;
        } else if (shape_ != Shape::Triangles) {
            primitive.topology =
                shape_ == Shape::Points ? PointList : data.among("line_topology", {LineList, LineStrip});
        }
        primitive.primitive_restart = !data.flag("no_restart", 4);
        primitive.front_face = data.up_to("front_face", FrontFace::Cw);
        if (data.flag("cull", 3)) primitive.cull_mode = data.up_to("cull_mode", CullMode::FrontAndBack);
        primitive.provoking_vertex = state.up_to("provoking_vertex", ProvokingVertex::Last);
        primitive.depth_range = state.up_to("depth_range", DepthRange::NegativeOneToOne);
        primitive.depth_clamp = state.flag("depth_clamp", 4);
        if (shape_ == Shape::Lines) primitive.line_width = data.among("line_width", {1.0F, 1.5F, 3.0F, 6.25F});
    }

    void choose_vertex_input() {
        Choices& state = builder_.state;
        color_format_ = state.format("attribute", is_vertex_format);
        const uint32_t bytes = format_info(color_format_).bytes;
        const uint32_t offset = bytes * state.among("attribute_offset", {0, 1});
        const uint32_t stride = bytes * builder_.data.among("stride", {0, 2, 2, 2, 3, 3});
        const StepMode step = state.flag("instance_step", 6) ? StepMode::Instance : StepMode::Vertex;
        pipeline_.buffers = {{sizeof(glm::vec4), StepMode::Vertex, {{VertexFormat::Float32x4}}},
                             {stride, step, {{VertexFormat(color_format_), offset}}},
                             {sizeof(glm::vec4), StepMode::Instance, {{VertexFormat::Float32x4}}}};
    }

    Shown choose_shown() {
        if (shape_ == Shape::Lines) {
            return builder_.state.among("line_shown", {Shown::Flat, Shown::Facing, Shown::PrimitiveId});
        }
        if (pipeline_.primitive.topology == Topology::PointList && builder_.state.flag("point_coord")) {
            // With multisampling, llvmpipe's are half a pixel off.
            return attachments_.samples == 1 ? Shown::PointCoord : Shown::Flat;
        }
        const Shown shown = builder_.state.up_to("shown", Shown::Derivatives);
        // In a partly covered pixel the centroid may be any covered place, and llvmpipe's FragCoord has a sample's
        // depth.
        const bool loose = shown == Shown::Centroid || shown == Shown::FragCoord;
        return loose && attachments_.samples > 1 ? Shown::Perspective : shown;
    }

    SurfaceBlock block() {
        SurfaceBlock block{.shown = shown_};
        for (glm::vec4& plane : block.planes) {
            plane = builder_.vector(-1, 1) * glm::vec4(1, 1, 0.3F, 0.3F) + glm::vec4(0, 0, 0, 0.5F);
        }
        const glm::vec4 keep_all(0);
        if (culls_) {
            block.planes[0] = block.planes[1] = keep_all;
            block.planes[2].w -= 0.5F;
        } else {
            block.planes[2] = keep_all;
        }
        for (size_t target = 0; attachments_.colors.size() == 2 && target < 2; ++target) {
            const auto& channels = format_info(attachments_.colors[target]).channels;
            for (int i = 0; i < 4; ++i) block.unused_bits.at(target)[i] = (32 - channels.at(i).bits) % 32;
        }
        return block;
    }

    Viewport viewport() {
        Choices& data = builder_.data;
        Viewport viewport = builder_.whole_viewport();
        if (data.flag("viewport", 3)) {
            const Rect rect = inner_rect(builder_);
            if (can_scissor(attachments_)) {
                viewport = {float(rect.x - 4), float(rect.y - 4), float(rect.width + 8), float(rect.height + 8)};
            }
            viewport.min_depth = data.among("min_depth", {0.0F, 0.25F, 1.0F});
            viewport.max_depth = data.among("max_depth", {0.125F, 0.75F});
        }
        if (data.flag("upside_down", 4)) {
            viewport.y += viewport.height;
            viewport.height = -viewport.height;
        }
        return viewport;
    }

    /// Some reach beyond the view volume, and some behind the eye.
    std::vector<glm::vec4> positions() {
        Choices& data = builder_.data;
        // Vulkan allows either way of clipping points, wide lines and the outlines of polygons. llvmpipe loses varyings
        // without perspective when it clips, and scales a constant bias by each piece's own depth.
        const bool unclipped = culls_ || pipeline_.depth_stencil.bias.constant != 0 || shown_ == Shown::Linear ||
                               pipeline_.primitive.polygon_mode != PolygonMode::Fill;
        const bool inside = unclipped || shape_ != Shape::Triangles;
        const float reach = inside ? 0.7F : data.among("reach", {0.9F, 1.2F, 2.5F});
        const bool deep = !unclipped && data.flag("beyond_depth", 3);
        // At a sample, llvmpipe's varyings with perspective drift from the exact ones in steep triangles.
        const bool perspective = data.flag("perspective") && effect_ != Effect::PerSample;
        const float nearest = pipeline_.primitive.depth_range == DepthRange::ZeroToOne ? 0.1F : -0.8F;
        std::vector<glm::vec4> positions(vertex_count);
        for (glm::vec4& position : positions) {
            position = builder_.vector(-reach, reach);
            position.z = deep ? data.real(nearest - 0.6F, 1.4F) : data.real(nearest, 0.85F);
            position.w = 1;
            if (perspective) position *= data.real(0.5F, 3);
        }
        if (shape_ == Shape::Lines || tests_equality(pipeline_.depth_stencil)) {
            // One exact depth, so that ties are true ties. Some of these are the clear values too.
            const float depth = data.pick({0.625F, 0.25F, 0.375F, 0.5F});
            for (glm::vec4& position : positions) position = {glm::vec2(position) / position.w, depth, 1};
        } else if (!inside && perspective && data.flag("behind_eye", 4)) {
            positions[data.below(8)] = {0.3F, -0.4F, -1.5F, -0.5F};
        }
        return positions;
    }

    std::vector<glm::vec4> shifts() {
        std::vector<glm::vec4> shifts(instance_count);
        for (size_t i = 0; i < shifts.size(); ++i) {
            shifts[i] = builder_.vector(-0.2F, 0.2F);
            shifts[i].z = float(i) / 64;
            shifts[i].w = builder_.data.one_in(2) ? float(builder_.data.between(1, 9)) : builder_.data.real(1, 12);
        }
        return shifts;
    }

    template <class Index>
    IndexSource indices(IndexFormat format, const Geometry& geometry) {
        Choices& data = builder_.data;
        std::vector<Index> indices(geometry.first + geometry.count);
        std::iota(indices.begin(), indices.end(), Index(4 - geometry.base_vertex));
        for (size_t i = 1; i < indices.size(); ++i) std::swap(indices[i], indices[data.below(i + 1)]);
        const PrimitiveState& primitive = pipeline_.primitive;
        if (primitive.primitive_restart && !is_list(primitive.topology)) {
            for (Index& index : indices) index = data.one_in(7) ? Index(~0U) : index;
        } else if (primitive.topology == Topology::TriangleList) {
            indices[geometry.first + 3] = indices[geometry.first];
        }
        return {builder_.buffer(indices), format};
    }

    Geometry geometry() {
        Choices& data = builder_.data;
        const uint32_t skipped = data.among("buffer_offset", {0, 1}) * format_info(color_format_).bytes * 4;
        Geometry geometry{.vertices = {{builder_.buffer(positions())},
                                       {builder_.buffer(builder_.noise(color_format_, 4 * vertex_count)), skipped},
                                       {builder_.buffer(shifts())}},
                          .count = uint32_t(data.between(4, shape_ == Shape::Triangles ? 12 : 20)),
                          .first = data.among("first", {0U, 1U, 5U}),
                          .instances = data.among("instances", {1U, 1U, 2U, 3U}),
                          .first_instance = data.among("first_instance", {0U, 2U})};
        // llvmpipe rounds each term of a blend to the target's bits, so few layers are blended.
        if (blends()) {
            geometry.count = std::min(geometry.count, shape_ == Shape::Triangles ? 6U : 12U);
            geometry.instances = 1;
        }
        if (!data.flag("indexed")) return geometry;
        geometry.base_vertex = data.among("base_vertex", {0, 3, -300});
        const IndexFormat format = data.up_to("index_format", IndexFormat::Uint32);
        geometry.indices =
            format == IndexFormat::Uint16 ? indices<uint16_t>(format, geometry) : indices<uint32_t>(format, geometry);
        return geometry;
    }

    CaseBuilder& builder_;
    const Attachments& attachments_;
    Pipeline pipeline_;
    PipelineId id_ = 0;
    Shape shape_ = Shape::Triangles;
    Shown shown_{};
    Effect effect_{};
    bool distances_ = false;
    bool culls_ = false;
    Format color_format_{};
};

/// A level and layer of a larger texture, full of noise.
ColorTarget loaded_target(CaseBuilder& builder, Format format) {
    TextureData texture{
        {builder.size.width * 2, builder.size.height * 2, 2}, format, ViewDimension::D2Array, 1, std::vector<Bytes>(2)};
    texture.levels[1] = builder.noise(format, size_t{builder.size.width} * builder.size.height * 2);
    const Slice slice{builder.texture(texture), 1, builder.data.up_to("layer", 1U)};
    builder.compare(PictureResult{slice});
    return {slice, LoadOp::Load};
}

Pass first_pass(CaseBuilder& builder, const Attachments& attachments) {
    Choices& data = builder.data;
    Pass pass{.subpasses = {{}}};
    for (const Format format : attachments.colors) {
        pass.subpasses[0].attachments.colors.push_back(uint32_t(pass.colors.size()));
        const bool load = attachments.samples == 1 && data.flag("load", 4);
        pass.colors.push_back(load ? loaded_target(builder, format)
                                   : builder.color_target(format, attachments.samples));
    }
    if (attachments.depth == Format::Undefined) return pass;
    const Slice slice{
        builder.texture({.size = builder.size, .format = attachments.depth, .samples = attachments.samples})};
    pass.depth_stencil = {.slice = slice,
                          .depth_load = ClearDepth{data.among("clear_depth", {1.0F, 1.0F, 0.625F, 0.375F})},
                          .stencil_load = ClearStencil{data.among<uint8_t>("clear_stencil", {0, 1, 130, 254})}};
    if (attachments.samples > 1) return pass;
    builder.compare(PictureResult{slice, Aspect::Depth});
    if (format_info(attachments.depth).stencil) builder.compare(PictureResult{slice, Aspect::Stencil});
    return pass;
}

/// The same attachments, as the pass before left them.
void continue_pass(CaseBuilder& builder, Pass& pass) {
    for (ColorTarget& color : pass.colors) color.load = LoadOp::Load;
    if (pass.depth_stencil && !builder.data.flag("clear_depth_again", 4)) pass.depth_stencil->depth_load = LoadOp::Load;
    if (pass.depth_stencil && !builder.data.flag("clear_stencil_again", 4)) {
        pass.depth_stencil->stencil_load = LoadOp::Load;
    }
}

}  // namespace

Case raster_case(Frame& frame, uint32_t seed) {
    CaseBuilder builder(frame, seed);
    const Attachments attachments = choose_attachments(builder.state);
    Painter first(builder, attachments);
    Painter second(builder, attachments);
    Pass pass = first_pass(builder, attachments);
    std::vector<Draw>& draws = pass.subpasses[0].draws;
    draws = {first.draw()};
    if (builder.data.flag("two_passes", 3)) {
        builder.pass(pass);
        draws.clear();
        continue_pass(builder, pass);
        if (can_scissor(attachments) && builder.data.flag("area")) pass.area = Painter::inner_rect(builder);
    }
    draws.push_back(second.draw());
    if (!first.blends() && builder.data.flag("third_draw", 3)) draws.push_back(first.draw());
    builder.pass(pass);
    return builder.finish();
}

}  // namespace tessera::test

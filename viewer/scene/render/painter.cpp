#include "scene/render/painter.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <tuple>

#include "scene/render/triangle_order.hpp"

namespace tessera::scene {
namespace {

using Purpose = Painting::Purpose;

/// Above the greatest 8-bit alpha but one, and below the least but 0.
constexpr float solid_alpha = 0.998F;
constexpr float faintest_alpha = 0.002F;

bool is_wireframe(const Painting& painting) {
    return painting.purpose == Purpose::Picture && painting.look.shading == Shading::Wireframe;
}

CullMode cull_mode_of(const Painting& painting, const Material& material) {
    // A wall keeps out light from either side.
    if (painting.purpose == Purpose::Shadows) return CullMode::None;
    switch (painting.look.culling) {
        case Culling::None: return CullMode::None;
        case Culling::Back: return CullMode::Back;
        case Culling::Front: return CullMode::Front;
        case Culling::ByMaterial: break;
    }
    return material.double_sided || is_wireframe(painting) ? CullMode::None : CullMode::Back;
}

Output output_of(Purpose purpose, Coverage coverage) {
    const bool masked = coverage == Coverage::Masked || coverage == Coverage::SolidParts;
    if (purpose == Purpose::Surfaces) return Output::Surfaces;
    if (purpose == Purpose::Shadows) return masked ? Output::MaskedDepth : Output::Depth;
    return masked ? Output::MaskedColor : Output::Color;
}

Layout layout_of(const Shape& shape, const BoundMaterial& material) {
    if (material.uv_sets.empty()) return shape.color.varies() ? Layout::Colored : Layout::Plain;
    return material.uv_sets.size() == 1 && !shape.color.varies() ? Layout::Mapped : Layout::Full;
}

/// Those of a Layout, in its order.
class AttributeList {
public:
    AttributeList(Layout layout, const Shape& shape, const BoundMaterial& material) {
        add(shape.position);
        add(shape.normal);
        if (layout >= Layout::Mapped) {
            add(shape.tangent);
            for (uint32_t i = 0; i < (layout == Layout::Full ? most_uv_sets : 1); ++i) {
                add(shape.uv(i < material.uv_sets.size() ? material.uv_sets[i] : ~0U));
            }
        }
        if (layout == Layout::Colored || layout == Layout::Full) add(shape.color);
    }

    [[nodiscard]] std::span<const Attribute* const> all() const { return {list_.data(), count_}; }
    [[nodiscard]] uint32_t varying() const { return varying_; }

private:
    void add(const Attribute& attribute) {
        varying_ |= uint32_t(attribute.varies()) << count_;
        list_[count_++] = &attribute;
    }

    std::array<const Attribute*, 4 + most_uv_sets> list_{};
    size_t count_ = 0;
    uint32_t varying_ = 0;
};

/// For directions, any positive multiple is as good.
glm::mat3 of_unit_size(const glm::dmat3& m) {
    double size = 0;
    for (int i = 0; i < 9; ++i) size = std::max(size, std::abs(m[i / 3][i % 3]));
    return size == 0 ? m : m * (1 / size);
}

/// Normals go by the cofactors, which unlike the inverse exist for a node that is scaled flat.
DrawConstants place(const Part& part, const Viewpoint& viewpoint) {
    const glm::dmat4 to_stage = viewpoint.to_stage * part.to_world;
    const glm::dmat3 m(to_stage);
    const glm::dmat3 cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
    const float handedness = glm::dot(m[0], cofactors[0]) < 0 ? -1 : 1;
    DrawConstants constants{};
    constants.to_clip = viewpoint.to_clip * part.to_world;
    constants.to_stage = to_stage;
    constants.normal_to_stage = of_unit_size(cofactors) * handedness;
    constants.tangent_to_stage = of_unit_size(m);
    constants.handedness = handedness;
    constants.id = part.instance + 1;
    return constants;
}

}  // namespace

std::vector<Painter::Stroke> Painter::list_strokes(const Painting& painting) const {
    std::vector<Stroke> strokes;
    for (const auto& [part, distance] : painting.viewpoint.seen) {
        const Material& material = model_.materials[part->primitive->material];
        const bool colored = part->shape->color.varies();
        const AlphaMode mode = colored ? material.alpha_mode : materials_.all[part->primitive->material].alpha_mode;
        if (mode == AlphaMode::Opaque || is_wireframe(painting)) {
            strokes.push_back({part, Coverage::Opaque, 0, 0});
        } else if (mode == AlphaMode::Mask) {
            strokes.push_back({part, Coverage::Masked, material.alpha_cutoff, 0});
        } else if (painting.purpose == Purpose::Shadows) {
            strokes.push_back({part, Coverage::Masked, 0.5F, 0});
        } else if (painting.purpose == Purpose::Surfaces || painting.look.shading == Shading::Normals) {
            strokes.push_back({part, Coverage::SolidParts, faintest_alpha, 0});
        } else {
            // Blended draws write no depth, but where their alpha is 1 they have to hide what is behind in any order.
            const bool partly_solid = material.base_color.a >= solid_alpha;
            if (partly_solid) strokes.push_back({part, Coverage::SolidParts, solid_alpha, 0});
            strokes.push_back({part, Coverage::Blended, partly_solid ? solid_alpha : INFINITY, distance});
        }
    }
    // The parts lie in one array, so their addresses settle ties in the model's order.
    std::ranges::sort(strokes, {},
                      [](const Stroke& stroke) { return std::tuple(stroke.coverage, -stroke.distance, stroke.part); });
    return strokes;
}

void Painter::record(CommandEncoder& encoder, RenderPass& pass, const Painting& painting) {
    pass.set_bind_group(0, painting.frame);
    Stroke last{};
    for (const Stroke& stroke : list_strokes(painting)) {
        const Part& part = *stroke.part;
        const Primitive& primitive = *part.primitive;
        // The copies of a mesh come in a row.
        const bool as_before = last.part != nullptr && last.part->shape == part.shape &&
                               last.part->mirrored == part.mirrored && last.coverage == stroke.coverage;
        if (!as_before) set_state(pass, painting, stroke);
        last = stroke;

        const bool triangles = primitive.topology == Topology::TriangleList;
        DrawConstants constants = place(part, painting.viewpoint);
        constants.alpha_cutoff = stroke.alpha_cutoff;
        constants.coverage = stroke.coverage;
        constants.lit = !model_.materials[primitive.material].unlit && (triangles || !primitive.normals.empty());
        pass.set_push_constants(constants);
        if (stroke.coverage == Coverage::Blended && triangles) {
            pass.set_index_buffer(encoder.upload(sorted_indices(part, painting.viewpoint.to_view)));
        }
        pass.draw_indexed(uint32_t(primitive.indices.size()));
    }
}

void Painter::set_state(RenderPass& pass, const Painting& painting, const Stroke& stroke) {
    const Part& part = *stroke.part;
    const BoundMaterial& material = materials_.all[part.primitive->material];
    const Output output = output_of(painting.purpose, stroke.coverage);
    const bool bare = output == Output::Depth || is_wireframe(painting);
    const Layout layout = bare ? Layout::Plain : layout_of(*part.shape, material);
    const AttributeList attributes(layout, *part.shape, material);

    pass.set_pipeline(pipeline_for({.layout = layout,
                                    .output = output,
                                    .topology = part.primitive->topology,
                                    .varying_attributes = attributes.varying(),
                                    .blended = stroke.coverage == Coverage::Blended,
                                    .mirrored = part.mirrored,
                                    .wireframe = is_wireframe(painting),
                                    .cull_mode = cull_mode_of(painting, model_.materials[part.primitive->material]),
                                    .format = painting.format,
                                    .samples = painting.samples},
                                   attributes.all()));
    pass.set_bind_group(1, painting.look.anisotropic ? material.anisotropic : material.trilinear);
    for (uint32_t slot = 0; slot < attributes.all().size(); ++slot) {
        pass.set_vertex_buffer(slot, attributes.all()[slot]->buffer);
    }
    pass.set_index_buffer(part.shape->indices);
}

const RenderPipeline& Painter::pipeline_for(const PipelineKey& key, std::span<const Attribute* const> attributes) {
    RenderPipeline& pipeline = pipelines_[key];
    if (pipeline) return pipeline;

    RenderPipelineDescriptor descriptor{
        .shaders = surface_shaders(key.layout, key.output),
        .depth_stencil = {.format = depth_format, .depth_write = !key.blended, .depth_compare = Compare::GreaterEqual},
        .primitive = {.topology = key.topology,
                      .front_face = key.mirrored ? FrontFace::Cw : FrontFace::Ccw,
                      .cull_mode = key.cull_mode,
                      .polygon_mode = key.wireframe ? PolygonMode::Line : PolygonMode::Fill},
        .multisample = {.count = key.samples},
        .label = "surface",
    };
    for (const Attribute* attribute : attributes) descriptor.buffers.push_back(attribute->layout());
    if (key.output == Output::Surfaces) {
        for (const Format format : surface_formats) descriptor.targets.push_back({format});
    } else if (key.format != Format::Undefined) {
        descriptor.targets.push_back({key.format, key.blended ? std::optional(alpha_blending) : std::nullopt});
    }
    return pipeline = device_.create_render_pipeline(descriptor);
}

}  // namespace tessera::scene

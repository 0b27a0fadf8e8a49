#include "scene/renderer.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace tessera::scene {
namespace {

constexpr Format depth_format = Format::Depth32Float;

uint32_t sample_count(Quality quality) { return quality == Quality::Final ? 4 : 1; }

/// Makes `texture` anew unless it already fits.
const Texture& reuse(const Device& device, Texture& texture, const TextureDescriptor& wanted) {
    if (!texture || texture.size() != wanted.size || texture.format() != wanted.format) {
        texture = device.create_texture(wanted);
    }
    return texture;
}

bool mirrors(const glm::dmat4& transform) { return glm::determinant(glm::dmat3(transform)) < 0; }

/// The inverse transpose up to a positive factor, from cofactors, so that a node scaled flat has one too.
glm::mat3 normal_matrix(const glm::dmat4& transform) {
    const glm::dmat3 m(transform);
    const glm::dmat3 cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
    const double size = glm::length(cofactors[0]) + glm::length(cofactors[1]) + glm::length(cofactors[2]);
    if (size == 0) return glm::mat3(0);
    return cofactors / (mirrors(transform) ? -size : size);
}

/// The lights are set for an object that faces them. From inside a model most surfaces do not, so the exposure rises,
/// as an eye's does indoors: gradually, over the outer part of the model's bounds.
float exposure_at(const glm::dvec3& position, const Bounds& bounds) {
    constexpr double indoors = 2.4;
    const glm::dvec3 depth = glm::min(position - bounds.low, bounds.high - position);
    if (std::min({depth.x, depth.y, depth.z}) <= 0) return 1;
    const glm::dvec3 share = depth / (bounds.high - bounds.low);
    return float(glm::mix(1.0, indoors, glm::smoothstep(0.0, 0.12, std::min({share.x, share.y, share.z}))));
}

Shading shading_of(const DrawItem& item, const Material& material) {
    if (item.mode == AlphaMode::Mask) return Shading::Cutout;
    return material.base_color_texture ? Shading::Textured : Shading::Plain;
}

}  // namespace

Renderer::Renderer(Device device, const Model& model) : device_(std::move(device)), model_(device_, model) {}

Image Renderer::render(Extent size, const Camera& camera) {
    const Texture target = device_.create_texture({.size = size, .format = Format::Rgba8UnormSrgb, .label = "picture"});
    draw(target, camera, Quality::Final);
    return device_.read(target);
}

Fence Renderer::draw(const Texture& target, const Camera& camera, Quality quality) {
    const double aspect = double(target.size().width) / target.size().height;
    const DrawList list = list_draws(model_, camera, aspect);

    CommandEncoder encoder = device_.create_command_encoder();
    // Shaders work in units of the far plane's distance, so that a model of any size stays well within float's range.
    const Frame frame{.encoder = encoder,
                      .quality = quality,
                      .format = target.format(),
                      .scale = 1 / list.far,
                      .projection = camera.projection(aspect, list.near / list.far, 1),
                      .up = camera.view()[1],
                      .exposure = exposure_at(camera.position, model_.bounds)};
    encoder.render_pass(describe_pass(target, quality), [&](RenderPass& pass) {
        for (const DrawItem& item : list.items) record(pass, frame, item);
    });
    return device_.queue().submit(encoder.finish());
}

RenderPassDescriptor Renderer::describe_pass(const Texture& target, Quality quality) {
    const auto attachment = [&](Texture& kept, Format format) {
        return reuse(device_, kept, {.size = target.size(), .format = format, .sample_count = sample_count(quality)});
    };
    ColorAttachment color{.view = target,
                          .load = Clear{model_.background.r, model_.background.g, model_.background.b, 1}};
    if (sample_count(quality) > 1) {
        color.view = attachment(samples_, target.format());
        color.store = StoreOp::DontCare;
        color.resolve_target = target;
    }
    return {.colors = {color},
            .depth_stencil = {.view = attachment(depth_[size_t(quality)], depth_format),
                              .depth_load = ClearDepth{0},
                              .depth_store = StoreOp::DontCare},
            .label = "model"};
}

void Renderer::record(RenderPass& pass, const Frame& frame, const DrawItem& item) {
    const ResidentPrimitive& primitive = *item.primitive;
    const ResidentMaterial& material = model_.materials[primitive.material];
    const bool blended = item.mode == AlphaMode::Blend;

    pass.set_pipeline(pipeline_for(frame, item));
    pass.set_bind_group(0, frame.quality == Quality::Final ? material.anisotropic : material.trilinear);
    pass.set_push_constants(DrawConstants{.to_view = glm::dmat4(glm::dmat3(frame.scale)) * item.to_view,
                                          .projection = frame.projection,
                                          .normal_to_view = normal_matrix(item.to_view),
                                          .up = frame.up,
                                          .exposure = frame.exposure,
                                          .alpha_cutoff = item.alpha_cutoff,
                                          .lit = primitive.lit,
                                          .blended = blended});
    for (uint32_t slot = 0; slot < primitive.attributes.size(); ++slot) {
        pass.set_vertex_buffer(slot, primitive.attributes[slot].buffer);
    }
    if (blended && !primitive.triangles_to_sort.empty()) {
        const std::vector<uint32_t> indices = sorted_indices(item);
        pass.set_index_buffer(frame.encoder.upload(indices));
        pass.draw_indexed(uint32_t(indices.size()));
    } else {
        pass.set_index_buffer(primitive.indices);
        pass.draw_indexed(primitive.index_count);
    }
}

const RenderPipeline& Renderer::pipeline_for(const Frame& frame, const DrawItem& item) {
    const auto& attributes = item.primitive->attributes;
    const Material& material = model_.materials[item.primitive->material];
    const PipelineKey key{
        .shading = shading_of(item, material),
        .topology = item.primitive->topology,
        .strides = {attributes[0].stride, attributes[1].stride, attributes[2].stride, attributes[3].stride},
        .blended = item.mode == AlphaMode::Blend,
        .mirrored = mirrors(item.to_view),
        .double_sided = material.double_sided,
        .format = frame.format,
        .samples = sample_count(frame.quality)};
    RenderPipeline& pipeline = pipelines_[key];
    if (pipeline) return pipeline;

    RenderPipelineDescriptor descriptor{
        .shaders = surface_shaders(key.shading),
        .targets = {{.format = key.format, .blend = key.blended ? std::optional(alpha_blending) : std::nullopt}},
        .depth_stencil = {.format = depth_format, .depth_write = !key.blended, .depth_compare = Compare::GreaterEqual},
        .primitive = {.topology = key.topology,
                      .front_face = key.mirrored ? FrontFace::Cw : FrontFace::Ccw,
                      .cull_mode = key.double_sided ? CullMode::None : CullMode::Back},
        .multisample = {.count = key.samples},
        .label = "surface",
    };
    for (const auto& attribute : attributes) {
        descriptor.buffers.push_back({.stride = attribute.stride, .attributes = {{attribute.format}}});
    }
    return pipeline = device_.create_render_pipeline(descriptor);
}

}  // namespace tessera::scene

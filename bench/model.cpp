#include "bench/model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <map>

#include "bench/workloads/builder.hpp"
#include "scene/import/images.hpp"
#include "scene/import/import.hpp"

namespace tessera::bench {

namespace {

/// Tessera makes the levels, and every renderer gets the same ones.
TextureData with_levels(const Device& device, const Image& image) {
    TextureData data{.size = {image.width, image.height}, .format = Format::Rgba8UnormSrgb, .levels = {}};
    const Texture texture =
        device.create_texture({.size = data.size, .format = data.format, .mip_level_count = all_levels});
    device.queue().write_texture({texture}, image.bytes);
    CommandEncoder encoder = device.create_command_encoder();
    encoder.generate_mipmaps(texture);
    device.queue().submit(encoder.finish());
    for (uint32_t level = 0; level < texture.mip_level_count(); ++level) {
        data.levels.push_back(device.read(texture.create_view({.base_mip_level = level, .mip_level_count = 1})).bytes);
    }
    return data;
}

Mesh mesh_of(const scene::Part& part, const std::optional<scene::TextureUse>& map) {
    const scene::Primitive& primitive = *part.primitive;
    const bool mapped = map && map->uv_set < primitive.uvs.size() && !primitive.uvs[map->uv_set].empty();
    // The file's normals do not fit a part that has been skinned or morphed.
    const bool has_normals = !primitive.normals.empty() && std::ranges::equal(part.positions, primitive.positions);
    Mesh mesh{std::vector<Vertex>(part.positions.size()), primitive.indices};
    for (size_t i = 0; i < mesh.vertices.size(); ++i) {
        const glm::vec2 uv = mapped ? primitive.uvs[map->uv_set][i] : glm::vec2(0);
        mesh.vertices[i] = {part.positions[i], has_normals ? primitive.normals[i] : glm::vec3(0),
                            map ? glm::vec2(map->uv_transform * glm::vec3(uv, 1)) : uv};
    }
    if (!has_normals) smooth_normals(mesh);
    return mesh;
}

/// Draws parts in a space that has the eye at its origin and the farthest corner at a distance of 1, so that floats
/// suit a model of any size and place.
class ModelDrawer {
public:
    ModelDrawer(FrameBuilder& frame, const scene::Figure& figure, const scene::Camera& camera,
                std::vector<std::string>& warnings)
        : frame_(frame), figure_(figure), warnings_(warnings) {
        scene::Bounds bounds;
        for (const scene::Part& part : figure.parts()) bounds.add(part.bounds.transformed(part.to_world));
        double far = 0;
        for (const glm::dvec3& corner : bounds.corners()) far = std::max(far, distance(corner, camera.position));
        to_space_ = translate(scale(glm::dmat4(1), glm::dvec3(1 / far)), -camera.position);
        // With its planes exchanged, the viewer's reversed projection is the usual one.
        const glm::dmat4 to_clip =
            camera.projection(frame.aspect_ratio(), 1.01, 1e-3) * glm::dmat4(transpose(camera.axes()));
        camera_ = frame.uniform(Camera{to_clip, glm::mat4(1), {0, 0, 0, 1}});
    }

    Draw draw(const scene::Part& part) {
        const scene::Material& material = figure_.model().materials[part.primitive->material];
        const std::optional<scene::TextureUse>& map = material.map(scene::Map::BaseColor);
        const std::optional<TextureId> albedo = map ? texture(map->image) : std::nullopt;
        const Style style{albedo.has_value(), albedo && material.alpha_mode != scene::AlphaMode::Opaque,
                          material.double_sided, part.mirrored};

        Geometry& geometry = geometries_[{part.primitive, part.positions.data()}];
        if (geometry.count == 0) geometry = frame_.mesh(mesh_of(part, map));
        const UniformBlock object = frame_.uniform(Object{to_space_ * part.to_world, material.base_color});
        Draw result{pipeline(style), geometry, {camera_, object}};
        if (albedo) result.textures = {{*albedo, sampler(map->sampler)}};
        return result;
    }

private:
    struct Style {
        bool textured;
        bool cut_out;
        bool double_sided;
        bool mirrored;

        auto operator<=>(const Style&) const = default;
    };

    PipelineId pipeline(const Style& style) {
        if (pipelines_.contains(style)) return pipelines_[style];
        Pipeline description = style.textured
                                   ? mesh_pipeline(style.cut_out ? cutout_program() : textured_program(), Reads::Uv)
                                   : mesh_pipeline(plain_program(), Reads::Normal);
        description.targets = {{Format::Rgba8UnormSrgb}};
        if (style.double_sided) description.primitive.cull_mode = CullMode::None;
        if (style.mirrored) description.primitive.front_face = FrontFace::Cw;
        return pipelines_[style] = frame_.pipeline(description);
    }

    SamplerId sampler(const SamplerState& wanted) {
        const std::pair modes(wanted.address_u, wanted.address_v);
        if (samplers_.contains(modes)) return samplers_[modes];
        SamplerState state = trilinear(wanted.address_u);
        state.address_v = wanted.address_v;
        return samplers_[modes] = frame_.sampler(state);
    }

    std::optional<TextureId> texture(uint32_t index) {
        if (textures_.contains(index)) return textures_[index];
        std::optional<TextureId>& id = textures_[index];
        const auto add = [&](const Image& pixels) { id = frame_.texture(with_levels(figure_.device(), pixels)); };
        const scene::ModelImage& image = figure_.model().images[index];
        try {
            if (const auto* pixels = std::get_if<Image>(&image.content)) add(*pixels);
            if (const auto* file = std::get_if<Bytes>(&image.content)) add(scene::decode_image(*file));
        } catch (const Error& error) {
            warnings_.push_back(fmt::format("{} is left out: {}", image.name, error.what()));
        }
        return id;
    }

    FrameBuilder& frame_;
    const scene::Figure& figure_;
    std::vector<std::string>& warnings_;
    glm::dmat4 to_space_{1};
    UniformBlock camera_;
    std::map<std::pair<const scene::Primitive*, const glm::vec3*>, Geometry> geometries_;
    std::map<Style, PipelineId> pipelines_;
    std::map<std::pair<AddressMode, AddressMode>, SamplerId> samplers_;
    std::map<uint32_t, std::optional<TextureId>> textures_;
};

}  // namespace

Frame build_model_frame(const ModelChoice& choice, Extent size, std::vector<std::string>& warnings) {
    scene::Imported imported = scene::import_model(choice.file, {.threads = 1});
    warnings.insert(warnings.end(), imported.warnings.begin(), imported.warnings.end());
    const scene::Figure figure(Device({.threads = 1}), std::move(imported.model));

    FrameBuilder frame(size, 1, Format::Rgba8UnormSrgb);
    ModelDrawer drawer(frame, figure, scene::frame(figure, choice.camera, frame.aspect_ratio()), warnings);
    std::vector<Draw> draws;
    for (const scene::Part& part : figure.parts()) {
        const scene::Primitive& primitive = *part.primitive;
        if (primitive.topology == Topology::TriangleList && !primitive.indices.empty()) {
            draws.push_back(drawer.draw(part));
        }
    }
    if (draws.empty()) throw Error(fmt::format("{} has no triangles, and only those are timed", choice.file.string()));
    if (draws.size() < figure.parts().size()) warnings.emplace_back("points and lines are left out");
    frame.simple_pass(std::move(draws));
    return std::move(frame).finish();
}

}  // namespace tessera::bench

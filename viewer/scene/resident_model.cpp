#include "scene/resident_model.hpp"

#include "scene/shaders.hpp"

namespace tessera::scene {
namespace {

constexpr uint32_t anisotropy = 8;

Texture upload_image(const Device& device, const Image& image) {
    Texture texture = device.create_texture(
        {.size = {image.width, image.height}, .format = image.format, .mip_level_count = all_levels});
    device.queue().write_texture({.texture = texture}, image.bytes);
    CommandEncoder encoder = device.create_command_encoder();
    encoder.generate_mipmaps(texture);
    device.queue().submit(encoder.finish());
    return texture;
}

SamplerState with_anisotropy(SamplerState state) {
    const bool trilinear = state.mag_filter == Filter::Linear && state.min_filter == Filter::Linear &&
                           state.mipmap_filter == Filter::Linear;
    if (trilinear) state.max_anisotropy = anisotropy;
    return state;
}

ResidentMaterial upload_material(const Device& device, const Material& material, const Texture& texture) {
    const TextureUse use = material.base_color_texture.value_or(TextureUse{.sampler = {}});
    const MaterialConstants constants{material.base_color, material.emission, use.uv_transform, material.metallic,
                                      material.roughness};
    const Buffer buffer = device.create_buffer(constants, BufferUsage::Uniform);
    const auto bind = [&](const SamplerState& sampler) {
        return device.create_bind_group(
            {.entries = {{0, BufferSlice(buffer)}, {1, TextureView(texture)}, {2, device.create_sampler(sampler)}}});
    };
    return {material, bind(use.sampler), bind(with_anisotropy(use.sampler))};
}

template <class T>
ResidentPrimitive::Attribute upload_attribute(const Device& device, const std::vector<T>& values, VertexFormat format,
                                              const T& otherwise) {
    if (values.empty()) return {device.create_buffer(otherwise, BufferUsage::Vertex), format, 0};
    return {device.create_buffer(values, BufferUsage::Vertex), format, sizeof(T)};
}

std::vector<ResidentPrimitive::Triangle> triangles_of(const Primitive& primitive) {
    std::vector<ResidentPrimitive::Triangle> triangles;
    for (size_t i = 0; i + 2 < primitive.indices.size(); i += 3) {
        const std::array corners{primitive.indices[i], primitive.indices[i + 1], primitive.indices[i + 2]};
        glm::vec3 center(0);
        for (const uint32_t corner : corners) center += primitive.positions[corner] / 3.0F;
        if (is_finite(center)) triangles.push_back({center, corners});
    }
    return triangles;
}

ResidentPrimitive upload_primitive(const Device& device, const Primitive& primitive, const Material& material) {
    ResidentPrimitive resident{
        .topology = primitive.topology,
        .attributes = {upload_attribute(device, primitive.positions, VertexFormat::Float32x3, glm::vec3(0)),
                       upload_attribute(device, primitive.normals, VertexFormat::Float32x3, glm::vec3(0)),
                       upload_attribute(device, primitive.uvs, VertexFormat::Float32x2, glm::vec2(0)),
                       upload_attribute(device, primitive.colors, VertexFormat::Float32x4, glm::vec4(1))},
        .indices = device.create_buffer(primitive.indices, BufferUsage::Index),
        .index_count = uint32_t(primitive.indices.size()),
        .material = primitive.material,
        .lit = !material.unlit && !primitive.normals.empty(),
    };
    for (const uint32_t index : primitive.indices) resident.bounds.add(primitive.positions[index]);
    if (material.alpha_mode == AlphaMode::Blend && primitive.topology == Topology::TriangleList) {
        resident.triangles_to_sort = triangles_of(primitive);
    }
    return resident;
}

}  // namespace

ResidentModel::ResidentModel(const Device& device, const Model& model)
    : instances(instances_of(model)), background(model.staging.background) {
    std::vector<Texture> textures;
    textures.reserve(model.images.size());
    for (const Image& image : model.images) textures.push_back(upload_image(device, image));
    const Texture white = upload_image(device, {1, 1, Format::Rgba8UnormSrgb, {255, 255, 255, 255}});

    for (const Material& material : model.materials) {
        const auto& use = material.base_color_texture;
        materials.push_back(upload_material(device, material, use ? textures[use->image] : white));
    }
    for (const Mesh& mesh : model.meshes) {
        std::vector<ResidentPrimitive>& primitives = meshes.emplace_back();
        for (const Primitive& primitive : mesh.primitives) {
            if (primitive.indices.empty()) continue;
            primitives.push_back(upload_primitive(device, primitive, model.materials[primitive.material]));
        }
    }
    for (const Instance& instance : instances) {
        if (instance.scenery) continue;
        for (const ResidentPrimitive& primitive : meshes[instance.mesh]) {
            bounds.add(primitive.bounds.transformed(instance.transform));
        }
    }
}

}  // namespace tessera::scene

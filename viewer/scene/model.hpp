// What importers make and the renderer draws: plain data that belongs to no file format.
// Y is up, front faces are counter-clockwise, colours are linear, and UV (0, 0) is an image's top left corner.
#pragma once

#include <cstdint>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <optional>
#include <tessera/core/state.hpp>
#include <tessera/image.hpp>
#include <vector>

namespace tessera::scene {

inline constexpr SamplerState repeating_trilinear{.address_u = AddressMode::Repeat,
                                                  .address_v = AddressMode::Repeat,
                                                  .mag_filter = Filter::Linear,
                                                  .min_filter = Filter::Linear,
                                                  .mipmap_filter = Filter::Linear};

struct TextureUse {
    uint32_t image = 0;
    SamplerState sampler = repeating_trilinear;
    glm::mat3 uv_transform{1};
};

/// In the order in which they are drawn.
enum class AlphaMode : uint8_t { Opaque, Mask, Blend };

struct Material {
    glm::vec4 base_color{1};
    std::optional<TextureUse> base_color_texture{};
    glm::vec3 emission{0};
    float metallic = 0;
    float roughness = 1;
    AlphaMode alpha_mode = AlphaMode::Opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;
    bool unlit = false;
};

/// Points, lines or triangles with one material. Each attribute is empty or as long as `positions`.
struct Primitive {
    Topology topology = Topology::TriangleList;  ///< One of the three lists.
    std::vector<uint32_t> indices{};             ///< All within `positions`.
    std::vector<glm::vec3> positions{};
    std::vector<glm::vec3> normals{};  ///< Without them the primitive is unlit.
    std::vector<glm::vec2> uvs{};
    std::vector<glm::vec4> colors{};
    uint32_t material = 0;
};

struct Mesh {
    std::vector<Primitive> primitives{};
};

struct Node {
    std::optional<uint32_t> parent{};  ///< Comes earlier in Model::nodes.
    glm::dmat4 transform{1};           ///< To the parent's space.
    std::optional<uint32_t> mesh{};
    bool scenery = false;  ///< Automatic framing leaves its mesh out.
};

/// How a model is shown when nothing else is asked for.
struct Staging {
    glm::vec3 background{0.115F, 0.130F, 0.160F};
    double azimuth = 30;    ///< The camera's angle from +Z towards +X, in degrees.
    double elevation = 22;  ///< And above the horizon.
};

struct Model {
    std::vector<Image> images{};  ///< Rgba8UnormSrgb, with straight alpha.
    std::vector<Material> materials{};
    std::vector<Mesh> meshes{};
    std::vector<Node> nodes{};
    Staging staging{};
};

/// A mesh at one place in the world.
struct Instance {
    uint32_t mesh = 0;
    glm::dmat4 transform{1};
    bool scenery = false;
};

/// One for each node that has a mesh, in the nodes' order.
std::vector<Instance> instances_of(const Model& model);

}  // namespace tessera::scene

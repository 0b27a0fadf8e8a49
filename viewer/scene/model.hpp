// What importers make and the renderer draws: plain data that belongs to no file format.
// Front faces are counter-clockwise, colours are linear, and UV (0, 0) is an image's top left corner.
// Every index is in range: importers check that, and nothing after them does.
#pragma once

#include <array>
#include <cstdint>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <limits>
#include <optional>
#include <string>
#include <tessera/core/state.hpp>
#include <tessera/image.hpp>
#include <variant>
#include <vector>

#include "scene/material.hpp"

namespace tessera::scene {

/// An image file's bytes stay encoded until a renderer needs them, so that no model is in memory twice. Pixels are
/// 8-bit RGBA with straight alpha. An image that could not be found holds neither, and has been warned of.
struct ModelImage {
    std::string name{};  ///< As messages give it: `image "wood.png"`, or `image 3`.
    std::variant<std::monostate, std::vector<uint8_t>, Image> content{};
};

/// What is added to a primitive's attributes at a weight of 1. Each is empty or as long as the primitive's positions.
struct MorphTarget {
    std::vector<glm::vec3> positions{};
    std::vector<glm::vec3> normals{};
    std::vector<glm::vec3> tangents{};
    std::vector<std::vector<glm::vec2>> uvs{};  ///< By set.
    std::vector<glm::vec4> colors{};
};

/// Four of the joints that move a vertex.
struct Influences {
    glm::uvec4 joints{0};  ///< Indices into the joints of the skin of every node that draws the mesh.
    glm::vec4 weights{0};  ///< Over all of a vertex's sets they add up to 1.
};

/// Points, lines or triangles with one material. Each attribute is empty or as long as `positions`.
struct Primitive {
    Topology topology = Topology::TriangleList;  ///< One of the three lists.
    std::vector<uint32_t> indices{};             ///< They use every vertex, since framing looks at every vertex.
    std::vector<glm::vec3> positions{};
    std::vector<glm::vec3> normals{};           ///< Without them triangles are flat, and points and lines are unlit.
    std::vector<glm::vec4> tangents{};          ///< As in glTF. Without them a normal map follows its UVs.
    std::vector<std::vector<glm::vec2>> uvs{};  ///< By set. A set that is missing reads zeros.
    std::vector<glm::vec4> colors{};
    std::vector<std::vector<Influences>> influences{};  ///< By set. With none, a skin does not move the primitive.
    std::vector<MorphTarget> targets{};                 ///< One for each of the mesh's target names, or none.
    uint32_t material = 0;
};

struct Mesh {
    std::string name{};
    std::vector<Primitive> primitives{};
    std::vector<std::string> target_names{};  ///< A name may be empty.
};

/// A skinned vertex goes to the world by its joints alone: the transform of the mesh's node plays no part.
struct Skin {
    struct Joint {
        uint32_t node = 0;
        glm::dmat4 inverse_bind{1};  ///< From the mesh's space to the joint's.
    };

    std::string name{};
    std::vector<Joint> joints{};  ///< At least one.
};

/// It looks along its node's -Z, with +Y up.
struct ModelCamera {
    std::string name{};
    double view_angle = 40;               ///< Vertical, in degrees.
    std::optional<double> half_height{};  ///< An orthographic camera's, in metres; so are the next two.
    double near = 0;
    double far = std::numeric_limits<double>::infinity();
};

/// As in KHR_lights_punctual. It shines along its node's -Z.
struct Light {
    enum class Kind : uint8_t { Directional, Point, Spot };

    std::string name{};
    Kind kind = Kind::Point;
    glm::vec3 intensity{1};  ///< Colour times strength: in lux if directional, or else in candela.
    float range = std::numeric_limits<float>::infinity();  ///< In metres.
    float inner_cone_angle = 0;                            ///< From the axis, in radians.
    float outer_cone_angle = 0.785398F;
};

/// Scales, then rotates, then translates.
struct Transform {
    glm::dvec3 translation{0};
    glm::dquat rotation{1, 0, 0, 0};  ///< Of length 1.
    glm::dvec3 scale{1};
};

/// As in FBX and Maya: a node scales about a point, moves, rotates about a point and moves, before it translates.
struct Pivots {
    glm::dvec3 scaling{0};
    glm::dvec3 after_scaling{0};
    glm::dvec3 rotation{0};
    glm::dvec3 after_rotation{0};

    bool operator==(const Pivots&) const = default;
};

/// What a parent's scale does to a node's size. It moves the node in any case.
enum class ParentScale : uint8_t {
    Whole,         ///< The matrices are multiplied, so a rotated node may shear.
    AlongOwnAxes,  ///< The scales are multiplied, axis by axis.
    Ignored,       ///< But what the parent took along its own axes is passed on. Maya's joints are so by default.
};

/// Something that the author attached: glTF's extras, or FBX's user properties.
struct Property {
    std::string name{};
    std::string json{};  ///< The value.
};

struct Node {
    std::string name{};
    std::optional<uint32_t> parent{};    ///< Comes earlier in Model::nodes.
    Transform transform{};               ///< To the parent's space.
    std::optional<glm::dmat4> matrix{};  ///< Stands in for `transform` in a node that no clip moves. It may shear.
    std::optional<Pivots> pivots{};      ///< For `transform`.
    ParentScale parent_scale = ParentScale::Whole;
    std::optional<uint32_t> mesh{};
    std::optional<uint32_t> skin{};
    std::optional<uint32_t> camera{};
    std::optional<uint32_t> light{};
    std::vector<float> weights{};  ///< One for each of the mesh's target names.
    /// If there are any, the mesh is drawn once for each, and they lead to the node's space.
    std::vector<glm::dmat4> copies{};
    std::vector<Property> properties{};
    bool hidden = false;   ///< Its mesh is not drawn: a coarser level of detail, for one. Its children have their own.
    bool scenery = false;  ///< Automatic framing leaves its mesh out.
    bool helper = false;   ///< Made by the importer, as for a pivot, and not one of the author's.
};

/// One property of one node through time.
struct Channel {
    enum class Target : uint8_t { Translation, Rotation, Scale, Weights };
    enum class Interpolation : uint8_t { Step, Linear, Cubic };

    uint32_t node = 0;
    Target target = Target::Translation;
    Interpolation interpolation = Interpolation::Linear;
    std::vector<double> times{};  ///< In seconds. At least one, and none less than the one before.
    /// For each time, 3 numbers, a quaternion's x, y, z and w, or all the node's weights. Cubic has three such groups
    /// for each: the in-tangent, the value and the out-tangent, as in glTF.
    std::vector<double> values{};
};

/// It starts at 0 seconds.
struct Clip {
    std::string name{};
    double duration = 0;
    std::vector<Channel> channels{};
    double start = 0;  ///< Where its 0 lies on the author's timeline.
};

struct LodGroup {
    std::string name{};
    std::vector<uint32_t> levels{};  ///< Nodes, finest first. The others, and all below them, are hidden.
};

/// How a model is shown when nothing else is asked for.
struct Staging {
    glm::vec3 background{0.115F, 0.130F, 0.160F};
    double azimuth = 30;    ///< The camera's angle from +Z towards +X, in degrees, if +Y is up.
    double elevation = 22;  ///< And above the horizon.
};

/// The file's own conventions, and what else there is to tell of it.
struct Provenance {
    std::string format{};  ///< Such as "glTF 2.0" or "FBX 7400".
    std::string generator{};
    std::optional<double>
        metres_per_unit{};             ///< Nothing if the format has no units; one of them then counts as a metre.
    std::optional<glm::dmat3> axes{};  ///< From the file's axes to those with +Y up. Nothing if it does not say.
    std::vector<Property> properties{};
    std::vector<std::string> ignored{};  ///< What the file uses that has no effect here, such as an extension's name.
};

struct Model {
    std::vector<ModelImage> images{};
    std::vector<Material> materials{};
    std::vector<Mesh> meshes{};
    std::vector<Skin> skins{};
    std::vector<ModelCamera> cameras{};
    std::vector<Light> lights{};
    /// Nodes without a parent are in the file's units and axes; `provenance` leads from there to the world.
    std::vector<Node> nodes{};
    std::vector<Clip> clips{};
    std::vector<LodGroup> lod_groups{};
    Provenance provenance{};
    Staging staging{};
};

}  // namespace tessera::scene

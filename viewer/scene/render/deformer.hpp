// Morphs and then skins a primitive, into buffers that are drawn as any other shape's.
#pragma once

#include <functional>
#include <map>
#include <span>

#include "scene/render/shape.hpp"

namespace tessera::scene {

/// One primitive of one node, in its last pose.
struct Deformed {
    Shape shape{};
    /// What `shape` may point to, by attribute, kept from pose to pose.
    std::map<uint32_t, Buffer> morphed{};
    std::array<Buffer, 3> skinned{};
};

class Deformer {
public:
    explicit Deformer(Device device) : device_(std::move(device)) {}

    /// Notes the work that gives `result.shape`. `joint_rows` has three for each joint, or is empty for no skinning.
    void add(Deformed& result, const Primitive& primitive, const Shape& rest, std::span<const float> weights,
             const Buffer& joint_rows);
    /// Submits all that was noted.
    void run();

private:
    struct Job {
        RenderPipeline pipeline;
        BindGroup data;
        std::vector<Buffer> inputs;
        std::vector<BufferSlice> outputs;
        uint32_t vertex_count;
    };

    template <class Vector>
    using Deltas = std::function<std::span<const Vector>(const MorphTarget&)>;

    template <class Vector>
    void morph(Attribute& attribute, Deformed& result, uint32_t slot, const Primitive& primitive,
               std::span<const float> weights, const Deltas<Vector>& deltas_of);
    void skin(Deformed& result, const Primitive& primitive, const Buffer& joint_rows);
    Job make_job(const std::vector<std::pair<Attribute*, Buffer*>>& flows, uint32_t vertex_count,
                 const std::array<Buffer, 2>& data);

    Device device_;
    std::vector<Job> morphs_;
    std::vector<Job> skins_;
    /// By the attributes' strides and component counts. Morphing has one attribute, and skinning three.
    std::map<std::vector<uint32_t>, RenderPipeline> pipelines_;
    /// Uploaded when first needed, by primitive and attribute: most pictures of a face morph few of its meshes.
    std::map<std::pair<const Primitive*, uint32_t>, Buffer> deltas_;
    std::map<const Primitive*, Buffer> influences_;
};

}  // namespace tessera::scene

// The tests' fixture: descriptors, render passes, pipelines, draws and dispatches.
#pragma once

#include <optional>

#include "tests/vulkan/rig/glsl.hpp"
#include "tests/vulkan/rig/resources.hpp"

#define GPU_TEST(name) TEST_CASE_FIXTURE(Gpu, name)
/// For what Tessera promises and Vulkan does not.
#define TESSERA_TEST(name) TEST_CASE_FIXTURE(Gpu, name* doctest::skip(!on_tessera()))

namespace tessera::test {

struct Descriptor {
    VkDescriptorType type;
    VkDescriptorBufferInfo buffer{};
    VkDescriptorImageInfo image{};
    VkBufferView texels = nullptr;
};

Descriptor uniform(const Buffer& buffer, VkDeviceSize offset = 0, VkDeviceSize range = VK_WHOLE_SIZE);
Descriptor storage(const Buffer& buffer, VkDeviceSize offset = 0, VkDeviceSize range = VK_WHOLE_SIZE);
Descriptor dynamic(Descriptor buffer);
Descriptor storage(const Image& image);
Descriptor input(const Image& image);
/// A combined one if it has a sampler.
Descriptor sampled(const Image& image, VkSampler sampler = nullptr);

struct Set {
    VkDescriptorSet handle;
    VkDescriptorSetLayout layout;
};

inline constexpr uint32_t unused = VK_ATTACHMENT_UNUSED;
inline constexpr VkAttachmentLoadOp load = VK_ATTACHMENT_LOAD_OP_LOAD, dont_care = VK_ATTACHMENT_LOAD_OP_DONT_CARE;
inline constexpr VkAttachmentStoreOp discard = VK_ATTACHMENT_STORE_OP_DONT_CARE;
inline constexpr VkSampleCountFlagBits four_samples = VK_SAMPLE_COUNT_4_BIT;

struct Attachment {
    Image image;
    VkAttachmentLoadOp load = VK_ATTACHMENT_LOAD_OP_CLEAR;
    VkAttachmentStoreOp store = VK_ATTACHMENT_STORE_OP_STORE;
    std::optional<VkClearValue> clear;  ///< By default zeros, or a depth of 1.
    std::optional<VkAttachmentLoadOp> stencil_load;
    std::optional<VkAttachmentStoreOp> stencil_store;
};

/// It preserves what it does not use, and depends on all the subpasses before it.
struct Subpass {
    Words colors;
    uint32_t depth = unused;
    Words inputs;
    Words resolves;
    uint32_t views = 0;
    bool by_region = true;
    bool self_dependent = false;  ///< It allows Gpu::barrier_in_pass.
};

struct PassDesc {
    std::vector<Attachment> attachments;
    std::vector<Subpass> subpasses;  ///< By default one, which writes every attachment.
    VkExtent2D size{side, side};
    uint32_t layers = 1;
};

struct Pass : PassDesc {
    VkRenderPass handle = nullptr;
    VkFramebuffer framebuffer = nullptr;
};

/// It starts as a list of filled triangles over the whole framebuffer, with a depth test of less or equal.
struct State {
    std::vector<VkPipelineShaderStageCreateInfo> stages;
    std::vector<VkVertexInputBindingDescription> bindings;
    std::vector<VkVertexInputAttributeDescription> attributes;
    VkPipelineInputAssemblyStateCreateInfo assembly;
    VkPipelineTessellationStateCreateInfo tessellation;
    VkViewport viewport;
    VkRect2D scissor;
    VkPipelineViewportStateCreateInfo viewports;
    VkPipelineRasterizationStateCreateInfo raster;
    VkPipelineMultisampleStateCreateInfo multisample;
    VkPipelineDepthStencilStateCreateInfo depth;
    std::vector<VkPipelineColorBlendAttachmentState> targets;
    VkPipelineColorBlendStateCreateInfo blend;
    std::vector<VkDynamicState> dynamic;
    VkGraphicsPipelineCreateInfo info;
};

/// The sum of source and destination, each times its factor.
VkPipelineColorBlendAttachmentState blend(VkBlendFactor source, VkBlendFactor destination);
/// Where the comparison passes, it does `pass`.
VkStencilOpState stencil(VkCompareOp compare, uint32_t reference, VkStencilOp pass = VK_STENCIL_OP_KEEP);

struct PipelineDesc {
    uint32_t subpass = 0;
    std::string vertex = "void main() { gl_Position = corner(); }";
    std::string control, evaluation, geometry;
    std::string fragment;  ///< By default it gives every attachment the shape's colour.
    std::vector<Set> sets;
    const VkSpecializationInfo* constants = nullptr;
    VkPipelineCache cache = nullptr;
    std::function<void(State&)> change;
};

struct Pipeline {
    /// With its sets.
    void bind(VkCommandBuffer cmd, const Words& dynamic_offsets = {}) const;

    VkPipeline handle;
    VkPipelineLayout layout;
    VkPipelineBindPoint point;
    std::vector<Set> sets;
};

/// The push constants of a draw.
struct Shape {
    Color color = white;
    std::array<float, 4> cells{0, 0, 4, 4};  ///< x, y, width and height.
    float depth = 0.5F;
};

class Gpu : public Resources {
public:
    using Resources::Resources;

    /// Nearest, repeating, and for all levels, unless told otherwise.
    VkSampler sampler(VkSamplerCreateInfo info = {.maxLod = VK_LOD_CLAMP_NONE}) { return create<VkSampler>(info); }
    Descriptor texel_buffer(VkDescriptorType type, const Buffer& buffer, VkFormat format, VkDeviceSize offset = 0,
                            VkDeviceSize range = VK_WHOLE_SIZE);
    /// With nothing written to it.
    Set empty_set(const std::vector<VkDescriptorSetLayoutBinding>& bindings);
    /// With a binding for each descriptor.
    Set set(const std::vector<Descriptor>& descriptors);
    void update(const Set& set, uint32_t binding, uint32_t element, const std::vector<Descriptor>& descriptors) const;
    /// With 128 bytes of push constants for all stages.
    VkPipelineLayout layout(const std::vector<Set>& sets);

    Pass pass(PassDesc desc);
    Pass pass(const Image& target) { return pass({.attachments = {{target}}}); }
    /// Begins the pass, runs the commands and ends it. By default the area is the whole framebuffer.
    void render(const Pass& pass, const std::function<void()>& commands, std::optional<VkRect2D> area = {},
                VkSubpassContents contents = VK_SUBPASS_CONTENTS_INLINE) const;
    void next(VkSubpassContents contents = VK_SUBPASS_CONTENTS_INLINE) const { vkCmdNextSubpass(cmd, contents); }
    /// From what fragments wrote to what they read.
    void barrier_in_pass(VkDependencyFlags more = 0) const;

    VkPipelineShaderStageCreateInfo stage(VkShaderStageFlagBits bit, const std::string& glsl,
                                          const VkSpecializationInfo* constants = nullptr);
    Pipeline pipeline(const Pass& pass, const PipelineDesc& desc = {});
    Pipeline compute_pipeline(const std::string& glsl, const std::vector<Set>& sets, VkPipelineCreateFlags flags = 0,
                              const VkSpecializationInfo* constants = nullptr, VkPipelineCache cache = nullptr);

    /// Binds the pipeline and pushes the shape.
    void use(const Pipeline& pipeline, const Shape& shape = {}) const;
    void draw(const Pipeline& pipeline, const Shape& shape = {}, uint32_t vertices = 6, uint32_t instances = 1) const;
    void bind_vertices(uint32_t binding, const Buffer& buffer, VkDeviceSize offset = 0) const;
    /// Of what the commands draw with that pipeline on a black image.
    std::string picture_of(const PipelineDesc& desc, const std::function<void(const Pipeline&)>& commands = {});
    void dispatch(const Pipeline& pipeline, uint32_t groups = 1, const Words& dynamic_offsets = {}) const;

    /// Runs statements once, in a compute shader, and returns the words of what they pass to `put`. That takes a scalar
    /// or a vec4 of any type. The sets come after one of the rig's own, so the first is set 1.
    Words evaluate(const std::string& declarations, const std::string& statements, std::vector<Set> sets = {},
                   const Words& dynamic_offsets = {});
};

}  // namespace tessera::test

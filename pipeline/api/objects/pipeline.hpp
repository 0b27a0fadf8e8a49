#pragma once

#include <array>
#include <tessera/render_pipeline.hpp>
#include <vector>

#include "pipeline/api/objects/object.hpp"
#include "pipeline/executor/commands.hpp"
#include "pipeline/executor/program.hpp"

namespace tessera::detail {

/// How draws read one vertex buffer.
struct StreamLayout : executor::VertexStream {
    /// The attributes lie between these offsets in each element. Both are 0 if there are none.
    uint32_t begin = 0;
    uint32_t end = 0;
};

/// A set of bind group indices, as bits, with one more bit for the push constants.
using GroupMask = uint32_t;
inline constexpr GroupMask push_constant_bit = 1U << limits::bind_groups;

struct StageResources {
    std::vector<ShaderResource> list;
    GroupMask groups = 0;
    std::shared_ptr<const void> code{};  ///< The shader's, which must outlive its pipelines.
};

/// For a shader that has been checked.
StageResources resources_of(const Shader& shader);

struct PipelineObject : Object {
    static constexpr std::string_view noun = "pipeline";

    PipelineObject(Id its_device, const RenderPipelineDescriptor& descriptor, Isa isa);

    executor::Program program;
    executor::DrawState state;  ///< Without the parts that a pass sets.
    std::vector<ColorTargetState> targets;
    std::vector<StreamLayout> streams;
    std::array<StageResources, stage_count> stages;  ///< By ShaderStage.
    std::vector<ShaderVariable> input_attachments;
    bool has_color_outputs = false;
    bool writes_memory = false;            ///< Some stage can write a buffer or a texture.
    bool geometry_reads_textures = false;  ///< Some stage before the fragment shader does.
    Isa shader_isa{};
};

/// Whether a draw with this state can change the depth, or the stencil, attachment.
bool writes_depth(const DepthStencilState& state);
bool writes_stencil(const DepthStencilState& state);

/// By stage; null where the pipeline has none.
using StageShaders = std::array<const Shader*, stage_count>;

/// Each refuses what would make a pipeline misbehave: its shaders, how its optional stages join, and its
/// fixed-function state.
void check_shaders(const Object& pipeline, const StageShaders& shaders, bool rasterizes);
void check_stages(const Object& pipeline, const RenderPipelineDescriptor& descriptor, const StageShaders& shaders);
void check_state(const Object& pipeline, const RenderPipelineDescriptor& descriptor);
/// The same for a compute pipeline.
void check_compute_shader(const Object& pipeline, const Shader& shader);

/// The last of the pipeline's stages that come before `stage`.
const Shader& shader_before(const StageShaders& shaders, ShaderStage stage);

/// Null if there is none.
const ShaderVariable* find_variable(const std::vector<ShaderVariable>& variables, Semantic semantic,
                                    uint32_t location = 0);

}  // namespace tessera::detail

#include "bench/frames/compiled_backend.hpp"

#include <algorithm>
#include <tessera/compiler.hpp>
#include <utility>

#include "bench/frames/vulkan/spirv.hpp"

namespace tessera::bench {

namespace {

Shader& shader_at(Program& program, GlslStage stage) {
    const std::array shaders{&program.shaders.vertex, &program.control.shader, &program.evaluation.shader,
                             &program.geometry.shader, &program.shaders.fragment};
    return *shaders.at(size_t(stage));
}

uint32_t patch_points_of(const Program& program, GlslStage stage) {
    if (stage == GlslStage::Control) return program.control.shader.input_vertices;
    return stage == GlslStage::Evaluation ? program.control.shader.output_vertices : 0;
}

/// From Vulkan's one descriptor set to where the C++ shaders have their resources.
void renumber(ShaderResource& resource) {
    if (resource.kind == ResourceKind::UniformBuffer) {
        resource.group = std::exchange(resource.binding, 0);
        return;
    }
    const uint32_t texture = resource.binding - vulkan::first_texture_binding;
    resource.group = texture_group;
    resource.binding = resource.kind == ResourceKind::Texture ? texture_binding(texture) : sampler_binding(texture);
}

void find_streamed_outputs(Pipeline& pipeline, const std::vector<std::string>& outputs) {
    for (StreamOutputLayout& layout : pipeline.stream_output) {
        for (StreamOutputElement& element : layout.elements) {
            const std::string& name = pipeline.program.output_names.at(element.output);
            const auto found = std::ranges::find(outputs, name);
            if (found == outputs.end()) throw std::runtime_error("the compiled shader has no output " + name);
            element.output = uint32_t(found - outputs.begin());
        }
    }
}

/// Stages that several pipelines share are compiled once.
size_t index_among(std::vector<ShaderSource>& sources, ShaderSource source) {
    const auto known = std::ranges::find_if(sources, [&](const ShaderSource& other) {
        return other.spirv == source.spirv && other.patch_points == source.patch_points;
    });
    if (known != sources.end()) return size_t(known - sources.begin());
    sources.push_back(std::move(source));
    return sources.size() - 1;
}

void use_compiled_shaders(const Device& device, const SpirvRewrite& rewrite, std::vector<Pipeline>& pipelines) {
    struct Use {
        Pipeline& pipeline;
        Shader& shader;
        size_t source;
    };
    std::vector<ShaderSource> sources;
    std::vector<Use> uses;
    for (Pipeline& pipeline : pipelines) {
        for (auto& [stage, words] : vulkan::compile_to_spirv(pipeline)) {
            if (stage == GlslStage::Fragment && pipeline.program.fragment_glsl.empty()) continue;
            if (rewrite) rewrite(words);
            ShaderSource source{.spirv = std::move(words), .patch_points = patch_points_of(pipeline.program, stage)};
            uses.push_back({pipeline, shader_at(pipeline.program, stage), index_among(sources, std::move(source))});
        }
    }
    const std::vector<CompiledShader> compiled = compile_shaders(device, sources);
    for (const auto& [pipeline, shader, source] : uses) {
        shader = static_cast<const Shader&>(compiled[source]);
        std::ranges::for_each(shader.resources, renumber);
        if (&shader == &pipeline.program.last_stage()) find_streamed_outputs(pipeline, compiled[source].names.outputs);
    }
}

}  // namespace

std::unique_ptr<Backend> make_compiled_backend(const Device& device, const SpirvRewrite& rewrite) {
    return make_tessera_backend(
        device, [=](std::vector<Pipeline>& pipelines) { use_compiled_shaders(device, rewrite, pipelines); });
}

}  // namespace tessera::bench

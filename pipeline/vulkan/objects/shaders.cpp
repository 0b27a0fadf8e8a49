#include "pipeline/vulkan/objects/shaders.hpp"

#include <bit>
#include <cstring>

namespace tessera::vulkan {

namespace {

std::map<uint32_t, ConstantValue> constants_of(const VkSpecializationInfo* info) {
    std::map<uint32_t, ConstantValue> constants;
    if (info == nullptr) return constants;
    for (const VkSpecializationMapEntry& entry : std::span(info->pMapEntries, info->mapEntryCount)) {
        uint32_t bits = 0;
        std::memcpy(&bits, static_cast<const std::byte*>(info->pData) + entry.offset,
                    std::min(entry.size, sizeof bits));
        constants[entry.constantID] = bits;
    }
    return constants;
}

}  // namespace

ShaderModule::ShaderModule(const VkShaderModuleCreateInfo& info)
    : words(std::make_shared<std::vector<uint32_t>>(info.pCode, info.pCode + info.codeSize / sizeof(uint32_t))) {}

StageSources::StageSources(std::span<const VkPipelineShaderStageCreateInfo> stages, uint32_t patch_points)
    : patch_points_(patch_points) {
    static_assert(VK_SHADER_STAGE_COMPUTE_BIT == 1 << int(ShaderStage::Compute));
    for (const VkPipelineShaderStageCreateInfo& stage : stages) {
        sources_.push_back({{.stage = ShaderStage(std::countr_zero(uint32_t(stage.stage))),
                             .entry_point = stage.pName,
                             .constants = constants_of(stage.pSpecializationInfo)},
                            stage.module->words});
    }
}

Stages StageSources::compile(Device& device, const spirv::Variant& variant, PipelineCache* cache) const {
    std::vector<spirv::Cache*> caches{&device.recent_shaders, &device.saved_shaders};
    if (cache != nullptr) caches.insert(caches.begin(), &cache->entries);
    Stages stages;
    const auto compile_one = [&](const Source& given, uint32_t patch_points) {
        ShaderSource source = given.without_words;
        source.spirv = *given.words;
        source.patch_points = patch_points;
        // What concerns fragments alone would only make other stages miss the caches.
        spirv::Variant own = variant;
        if (source.stage != ShaderStage::Fragment) own.shades_each_sample = own.attachments_as_textures = false;
        spirv::Stage stage = spirv::compile_stage(source, own, device.isa, caches);
        stages.at(size_t(*source.stage)) = std::move(stage);
    };
    // An evaluation shader takes as many points as the control shader turns out to give.
    const auto is = [](const Source& source, ShaderStage stage) { return source.without_words.stage == stage; };
    spirv::compile_together(device.queue.threads(), sources_.size(), [&](size_t index) {
        const Source& source = sources_[index];
        if (!is(source, ShaderStage::TessEvaluation)) {
            compile_one(source, is(source, ShaderStage::TessControl) ? patch_points_ : 0);
        }
    });
    spirv::compile_together(1, sources_.size(), [&](size_t index) {
        if (is(sources_[index], ShaderStage::TessEvaluation)) {
            compile_one(sources_[index], stages[size_t(ShaderStage::TessControl)].shader.output_vertices);
        }
    });
    return stages;
}

VkResult create_shader_module(VkDevice device, const VkShaderModuleCreateInfo* info,
                              const VkAllocationCallbacks* callbacks, VkShaderModule* module) {
    return device->create(callbacks, module, *info);
}

void destroy_shader_module(VkDevice, VkShaderModule module, const VkAllocationCallbacks*) { destroy_object(module); }

}  // namespace tessera::vulkan

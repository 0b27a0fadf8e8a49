#include "bench/frames/vulkan/spirv.hpp"

#include <fmt/core.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <stdexcept>

namespace tessera::bench::vulkan {

namespace {

[[noreturn]] void refuse(const std::string& log) {
    throw std::runtime_error("glslang refuses a GLSL shader: " + log.substr(0, log.find('\n')));
}

std::vector<uint32_t> compile_stage(GlslStage stage, const std::string& glsl) {
    [[maybe_unused]] static const bool ready = glslang::InitializeProcess();
    constexpr std::array languages{EShLangVertex, EShLangTessControl, EShLangTessEvaluation, EShLangGeometry,
                                   EShLangFragment};
    constexpr int semantics_version = 100;
    constexpr auto rules = EShMessages(EShMsgSpvRules | EShMsgVulkanRules);
    const EShLanguage language = languages.at(size_t(stage));

    glslang::TShader shader(language);
    const char* text = glsl.c_str();
    shader.setStrings(&text, 1);
    shader.setEnvInput(glslang::EShSourceGlsl, language, glslang::EShClientVulkan, semantics_version);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
    shader.setAutoMapLocations(true);
    shader.setShiftBinding(glslang::EResTexture, first_texture_binding);
    if (!shader.parse(GetDefaultResources(), semantics_version, false, rules)) refuse(shader.getInfoLog());

    glslang::TProgram program;
    program.addShader(&shader);
    if (!program.link(rules) || !program.mapIO()) refuse(program.getInfoLog());
    std::vector<uint32_t> words;
    glslang::GlslangToSpv(*program.getIntermediate(language), words);
    return words;
}

}  // namespace

std::map<GlslStage, std::vector<uint32_t>> compile_to_spirv(const Pipeline& pipeline) {
    const Dialect dialect{
        .fragment_prelude =
            fmt::format("#define INPUT_ATTACHMENT(index, name) "
                        "layout(input_attachment_index = index, binding = {} + index) uniform subpassInput name\n",
                        first_input_binding)};
    std::map<GlslStage, std::vector<uint32_t>> stages;
    static std::map<std::pair<GlslStage, std::string>, std::vector<uint32_t>> compiled;
    for (const auto& [stage, glsl] : complete_glsl(pipeline, dialect)) {
        std::vector<uint32_t>& words = compiled[{stage, glsl}];
        if (words.empty()) words = compile_stage(stage, glsl);
        stages[stage] = words;
    }
    return stages;
}

}  // namespace tessera::bench::vulkan

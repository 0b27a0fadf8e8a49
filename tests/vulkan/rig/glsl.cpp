#include "tests/vulkan/rig/glsl.hpp"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <bit>
#include <map>
#include <mutex>

namespace tessera::test {

namespace {

std::string complete(VkShaderStageFlagBits stage, const std::string& glsl) {
    std::string text = R"(#version 450
        #extension GL_EXT_demote_to_helper_invocation : enable
        #extension GL_EXT_multiview : enable
        #extension GL_EXT_samplerless_texture_functions : enable
        #extension GL_EXT_scalar_block_layout : enable
        #extension GL_KHR_shader_subgroup_basic : enable
        const vec4 black = vec4(0, 0, 0, 1), red = vec4(1, 0, 0, 1), green = vec4(0, 1, 0, 1), blue = vec4(0, 0, 1, 1);
        const vec4 white = vec4(1), colors[4] = vec4[](red, green, blue, white);)";
    if (stage != VK_SHADER_STAGE_COMPUTE_BIT && glsl.find("push_constant") == std::string::npos) {
        text += R"(
            layout(push_constant) uniform Shape { vec4 color, cells; float depth; } shape;
            vec4 place(vec2 point) { return vec4(point / 2 - 1, shape.depth, 1); })";
        if (stage == VK_SHADER_STAGE_VERTEX_BIT) {
            text += R"(
                vec2 unit_corner() { return vec2(ivec2(0x32, 0x2c) >> gl_VertexIndex % 6 & 1); }
                vec4 corner() { return place(shape.cells.xy + shape.cells.zw * unit_corner()); })";
        }
    }
    return text + "\n#line 1\n" + glsl;
}

Words run_glslang(VkShaderStageFlagBits stage, const std::string& glsl) {
    [[maybe_unused]] static const bool ready = glslang::InitializeProcess();
    constexpr auto rules = EShMessages(EShMsgSpvRules | EShMsgVulkanRules);
    // Both list the stages in the same order.
    const auto language = EShLanguage(std::countr_zero(uint32_t(stage)));
    const std::string completed = complete(stage, glsl);
    const char* const text = completed.c_str();
    glslang::TShader shader(language);
    shader.setStrings(&text, 1);
    shader.setEnvInput(glslang::EShSourceGlsl, language, glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
    if (!shader.parse(GetDefaultResources(), 450, false, rules)) throw std::runtime_error(shader.getInfoLog() + glsl);
    glslang::TProgram program;
    program.addShader(&shader);
    if (!program.link(rules)) throw std::runtime_error(program.getInfoLog() + glsl);
    Words words;
    glslang::GlslangToSpv(*program.getIntermediate(language), words);
    return words;
}

}  // namespace

Words compile_glsl(VkShaderStageFlagBits stage, const std::string& glsl) {
    static std::mutex mutex;
    static std::map<std::pair<VkShaderStageFlagBits, std::string>, Words> compiled;
    const std::scoped_lock lock(mutex);
    Words& words = compiled[{stage, glsl}];
    if (words.empty()) words = run_glslang(stage, glsl);
    return words;
}

std::string paint(const std::string& expression, const std::string& declarations) {
    return declarations + "\nlayout(location = 0) out vec4 painted; void main() { painted = " + expression + "; }";
}

}  // namespace tessera::test

#include "pipeline/spirv/glsl/glslang.hpp"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <charconv>
#include <string_view>
#include <tessera/core/limits.hpp>

namespace tessera::glsl {

namespace {

constexpr int default_version = 100;

const TBuiltInResource* resource_limits() {
    static const TBuiltInResource resources = [] {
        TBuiltInResource chosen = *GetDefaultResources();
        chosen.maxDrawBuffers = limits::color_targets;
        chosen.maxVertexAttribs = limits::vertex_attributes;
        chosen.maxVaryingVectors = chosen.maxVertexOutputVectors = chosen.maxFragmentInputVectors =
            limits::varying_components / 4;
        return chosen;
    }();
    return &resources;
}

EShLanguage language_of(ShaderStage stage) {
    constexpr std::array languages{EShLangVertex,   EShLangTessControl, EShLangTessEvaluation,
                                   EShLangGeometry, EShLangFragment,    EShLangCompute};
    return languages.at(size_t(stage));
}

std::string_view trimmed(std::string_view text) { return text.substr(0, text.find_last_not_of(' ') + 1); }

/// From "0:12: 'x' : undeclared identifier", where the 0 can also be a file's name, or from a text with no place.
Diagnostic parse_diagnostic(std::string_view text) {
    for (size_t colon = text.find(':'); colon < text.find('\''); colon = text.find(':', colon + 1)) {
        int line = 0;
        const auto [end, error] = std::from_chars(text.data() + colon + 1, text.data() + text.size(), line);
        std::string_view what = text.substr(end - text.data());
        if (error != std::errc() || !what.starts_with(": ")) continue;
        what.remove_prefix(2);
        if (constexpr std::string_view no_token = "'' : "; what.starts_with(no_token)) {
            what.remove_prefix(no_token.size());
        }
        what.remove_prefix(std::min(what.find_first_not_of(' '), what.size()));
        const std::string_view file = text.substr(0, colon);
        const bool numbered = file.find_first_not_of("-0123456789") == std::string_view::npos;
        return Diagnostic(std::string(trimmed(what)), line, numbered ? "" : std::string(file));
    }
    return Diagnostic(std::string(trimmed(text)));
}

/// The line of the log that has `position`, after its "ERROR: " or "WARNING: ".
Diagnostic diagnostic_at(std::string_view log, size_t position) {
    const size_t start = log.rfind('\n', position) + 1;
    std::string line(trimmed(log.substr(start, log.find('\n', start) - start)));
    // The linker names functions on the next line, followed by their parameters in its own notation.
    if (const size_t next = log.find("\n    ", start); line.ends_with(':') && next != std::string_view::npos) {
        line.append(log.substr(next + 4, log.find_first_of("(\n", next + 1) - next - 4));
    }
    const size_t severity = line.find(": ");
    return parse_diagnostic(severity == std::string::npos ? line : line.substr(severity + 2));
}

[[noreturn]] void throw_first_error(std::string_view log) {
    const size_t position = log.find("ERROR: ");
    throw diagnostic_at(log, position == std::string_view::npos ? 0 : position);
}

/// glslang only warns that it drops the value, but the picture would be wrong.
void refuse_uniform_initializers(std::string_view log) {
    const size_t position = log.find("Ignoring initializer for uniform");
    if (position == std::string_view::npos) return;
    const Diagnostic warning = diagnostic_at(log, position);
    throw Diagnostic("a uniform cannot have an initializer; make it const, or set it from the program", warning.line,
                     warning.file);
}

/// A glslang shader, and the pointers that it refers to.
class Unit {
public:
    Unit(const std::string& text, ShaderStage stage)
        : text_(text.data()), length_(int(text.size())), shader_(started(language_of(stage))) {
        shader_.setStringsWithLengths(&text_, &length_, 1);
    }

    glslang::TShader* operator->() { return &shader_; }

    /// The program must go before this does.
    void parse_and_link(glslang::TProgram& program, EShMessages rules) {
        if (!shader_.parse(resource_limits(), default_version, false, rules)) throw_first_error(shader_.getInfoLog());
        program.addShader(&shader_);
        if (!program.link(rules)) throw_first_error(program.getInfoLog());
    }

private:
    static EShLanguage started(EShLanguage language) {
        [[maybe_unused]] static const bool ready = glslang::InitializeProcess();
        return language;
    }

    const char* text_;
    int length_;
    glslang::TShader shader_;
};

}  // namespace

Generated generate_spirv(const std::string& text, ShaderStage stage) {
    const EShLanguage language = language_of(stage);
    constexpr int vulkan_semantics = 100;
    Unit unit(text, stage);
    unit->setEnvInput(glslang::EShSourceGlsl, language, glslang::EShClientVulkan, vulkan_semantics);
    unit->setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
    unit->setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
    unit->setEnvInputVulkanRulesRelaxed();
    unit->setAutoMapLocations(true);
    unit->setAutoMapBindings(true);
    glslang::TProgram program;
    unit.parse_and_link(program, EShMessages(EShMsgSpvRules | EShMsgVulkanRules));
    refuse_uniform_initializers(unit->getInfoLog());

    Generated generated;
    glslang::GlslangToSpv(*program.getIntermediate(language), generated.as_written);
    unit->setAutoMapBindings(false);
    for (int type = 0; type < glslang::EResCount; ++type) unit->setShiftBinding(glslang::TResourceType(type), 1);
    if (!program.mapIO()) throw_first_error(program.getInfoLog());
    glslang::GlslangToSpv(*program.getIntermediate(language), generated.mapped);
    return generated;
}

std::string check_and_preprocess(const std::string& text, ShaderStage stage, const Preamble& preamble) {
    {
        const std::string whole = preamble.macros + preamble.extensions;
        Unit checked(text, stage);
        checked->setPreamble(whole.c_str());
        glslang::TProgram program;
        checked.parse_and_link(program, EShMsgDefault);
    }
    Unit unit(text, stage);
    unit->setPreamble(preamble.macros.c_str());  // Extensions would be echoed, and move every line.
    glslang::TShader::ForbidIncluder includer;
    std::string output;
    if (!unit->preprocess(resource_limits(), default_version, ENoProfile, false, false, EShMsgDefault, &output,
                          includer)) {
        throw_first_error(unit->getInfoLog());
    }
    return output;
}

std::array<int, 3> glslang_version() {
    const glslang::Version version = glslang::GetVersion();
    return {version.major, version.minor, version.patch};
}

}  // namespace tessera::glsl

#include "pipeline/spirv/glsl/glsl.hpp"

#include <algorithm>

#include "pipeline/spirv/glsl/glslang.hpp"
#include "pipeline/spirv/glsl/placement.hpp"
#include "pipeline/spirv/glsl/tokens.hpp"
#include "pipeline/spirv/glsl/webgl.hpp"
#include "pipeline/spirv/refusal.hpp"

namespace tessera::glsl {

namespace {

/// The number of the #version directive, which is 100 without one.
int version_of(std::string_view text) {
    for (const Directive& directive : find_directives(text)) {
        if (directive.name != "version") continue;
        const int version = leading_number(directive.argument);
        if (version == 100 || version >= 300) return version;
        throw Diagnostic("this #version is not supported; use 100, 300 es and later, or 330 and later", directive.line);
    }
    return 100;
}

/// Throws Diagnostic.
Compiled attempt(const std::string& text, ShaderStage stage) {
    const int version = version_of(text);
    const bool webgl = version <= 300;
    try {
        const Upgraded upgraded = webgl ? upgrade_webgl(text, stage, version) : Upgraded{text, {}};
        const Generated generated = generate_spirv(upgraded.text, stage);
        Module module(generated.as_written);
        const Module mapped(generated.mapped);
        spirv::ChosenLocations chosen = choose_locations(module, mapped, stage);
        choose_bindings(module, mapped, stage);
        module.rename(upgraded.original_names);
        return {module.words(), std::move(chosen), webgl, upgraded.one_color_for_all};
    } catch (const Diagnostic& diagnostic) {
        if (!webgl) throw;
        throw Diagnostic(without_prefixes(diagnostic.what()), diagnostic.line);
    }
}

/// Where in the text an error lies, whatever #line says: glslang tells when those directives are out of its way.
int physical_line(const std::string& text, ShaderStage stage, const Diagnostic& diagnostic) {
    const std::string unnumbered = disable_directives(text, "line");
    if (unnumbered == text) return diagnostic.line;
    try {
        attempt(unnumbered, stage);
    } catch (const Diagnostic& again) {
        if (std::string_view(again.what()) == diagnostic.what()) return again.line;
    }
    return 0;
}

/// Without its indentation. Empty if there is no such line.
std::string_view line_text(std::string_view text, int line) {
    constexpr size_t most_shown = 240;
    if (line < 1) return {};
    for (; line > 1; --line) {
        const size_t end = text.find('\n');
        if (end == std::string_view::npos) return {};
        text.remove_prefix(end + 1);
    }
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, std::min(text.find('\n'), most_shown));
}

}  // namespace

Compiled compile(const std::string& text, ShaderStage stage, const std::string& name) {
    try {
        return attempt(text, stage);
    } catch (const Diagnostic& diagnostic) {
        const std::string& file = diagnostic.file.empty() ? name : diagnostic.file;
        if (diagnostic.line == 0) spirv::refuse_shader("{}: {}", file, diagnostic.what());
        const std::string_view shown = line_text(text, physical_line(text, stage, diagnostic));
        spirv::refuse_shader("{}:{}: {}{}{}", file, diagnostic.line, diagnostic.what(), shown.empty() ? "" : "\n    ",
                             shown);
    }
}

std::string plain_text(std::string_view text) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    std::string plain;
    for (size_t at = 0; at < text.size(); ++at) {
        if (!text.substr(at).starts_with("\r\n")) plain += text[at] == '\r' ? '\n' : text[at];
    }
    return plain;
}

}  // namespace tessera::glsl

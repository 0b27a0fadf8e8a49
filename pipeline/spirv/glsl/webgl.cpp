#include "pipeline/spirv/glsl/webgl.hpp"

#include <algorithm>
#include <cctype>
#include <tessera/core/limits.hpp>
#include <utility>

#include "pipeline/spirv/glsl/diagnostic.hpp"
#include "pipeline/spirv/glsl/es100.hpp"
#include "pipeline/spirv/glsl/glslang.hpp"
#include "pipeline/spirv/glsl/sampler_structs.hpp"
#include "pipeline/spirv/glsl/tokens.hpp"
#include "pipeline/spirv/glsl/vocabulary.hpp"

namespace tessera::glsl {

namespace {

/// Goes before each of the author's names, any of which may mean something in GLSL 4.50. WebGL reserves it.
constexpr std::string_view name_prefix = "webgl_";

constexpr std::string_view draw_buffers = "GL_EXT_draw_buffers";

/// Joins each line that ends in a backslash to the next, as browsers do even in 1.00. Later lines keep their numbers.
std::string splice_lines(std::string_view text) {
    std::string spliced;
    size_t owed = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        if (text.substr(at).starts_with("\\\n")) {
            ++owed;
            ++at;
        } else {
            spliced.append(text[at] == '\n' ? 1 + std::exchange(owed, 0) : 1, text[at]);
        }
    }
    return spliced;
}

/// glslang takes `.length` for an array's method, even where it selects a member.
std::string hide_length_members(const std::string& text) {
    static constexpr TokenFilter is_name = [](auto line, size_t index) {
        // At the end of a macro, it is most likely the function.
        if (index + 1 == line.size()) return line[index] == "length" && (line[0] != "#" || line[index - 1] == ".");
        return line[index] == "length" && line[index + 1] != "(";
    };
    const TokenFilter is_member = [](auto line, size_t index) {
        return index > 0 && line[index - 1] == "." && is_name(line, index);
    };
    const bool has_member = prefix_tokens(text, is_member, name_prefix) != text;
    return has_member ? prefix_tokens(text, is_name, name_prefix) : text;
}

/// Browsers take more in GLSL ES 1.00 than glslang does by itself.
std::string preprocess_100(const std::string& text, ShaderStage stage) {
    const TokenFilter is_refused = [](auto line, size_t index) { return is_reserved_too_early(line[index]); };
    const std::string accepted = prefix_tokens(
        move_parameter_lengths(disable_directives(text, "extension", draw_buffers)), is_refused, name_prefix);
    return check_and_preprocess(accepted, stage,
                                {.macros = "#define GL_EXT_draw_buffers 1\n",
                                 .extensions = "#extension GL_EXT_shader_non_constant_global_initializers : enable\n"});
}

/// `shared` and `packed` leave the layout to the implementation, and SPIR-V has neither.
void use_std140(std::vector<Token>& tokens) {
    for (size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at] != "layout") continue;
        for (; tokens[at] != ")"; ++at) {
            if (tokens[at] == "shared" || tokens[at] == "packed") tokens[at].text = "std140";
        }
    }
}

/// As many as the shader can write, so that it asks for no more colour targets than it uses.
uint32_t count_draw_buffers(const std::vector<Token>& tokens, bool has_extension) {
    uint32_t count = 1;
    for (size_t at = 0; at + 3 < tokens.size(); ++at) {
        if (tokens[at] != "gl_FragData") continue;
        const std::string& index = tokens[at + 2].text;
        const auto number = uint32_t(leading_number(index));
        const bool literal = tokens[at + 1] == "[" && index == std::to_string(number) && tokens[at + 3] == "]";
        if (literal && number > 0 && !has_extension) {
            throw Diagnostic("'gl_FragData' : any element but the first needs #extension GL_EXT_draw_buffers",
                             tokens[at].line);
        }
        count = std::max(count, literal ? number + 1 : has_extension ? limits::color_targets : 1);
    }
    return count;
}

/// Declarations, all on one line, of the built-ins that the shader names and GLSL 4.50 for Vulkan lacks.
std::string declare_stand_ins(const std::vector<Token>& tokens, bool has_draw_buffers) {
    const auto uses = [&](std::string_view name) { return std::ranges::count(tokens, name, &Token::text) > 0; };
    std::string text;
    if (uses("gl_FragColor")) text += "layout(location = 0) out vec4 webgl_gl_FragColor; ";
    if (uses("gl_FragData")) {
        text += "layout(location = 0) out vec4 webgl_gl_FragData[" +
                std::to_string(count_draw_buffers(tokens, has_draw_buffers)) + "]; ";
    }
    if (uses("gl_DepthRange") || uses("gl_DepthRangeParameters")) {
        text +=
            "struct webgl_gl_DepthRangeParameters { float webgl_near, webgl_far, webgl_diff; }; "
            "webgl_gl_DepthRangeParameters webgl_gl_DepthRange; ";  // The translator fills it in.
    }
    return text;
}

/// What a keyword or built-in is called in GLSL 4.50. Nothing for a name that needs the prefix.
std::optional<std::string_view> modern_word(std::string_view word, bool may_be_built_in, ShaderStage stage,
                                            int version) {
    if (word == "attribute") return "in";
    if (word == "varying") return stage == ShaderStage::Vertex ? "out" : "in";
    if (word.starts_with("gl_")) return built_in_variable(word);
    // Only its type tells a swizzle from a member, so no name that looks like one is changed.
    if (word == "main" || is_keyword(word, version) || is_swizzle(word)) return word;
    return may_be_built_in ? built_in_function(word, version) : std::nullopt;
}

/// Gives the original of each name that it changes. The `overloaded` functions count as the author's.
std::map<std::string, std::string> modernize(std::vector<Token>& tokens, ShaderStage stage, int version,
                                             const std::set<std::string>& overloaded) {
    std::map<std::string, std::string> originals;
    for (size_t at = 0; at < tokens.size(); ++at) {
        if (version == 300 && tokens[at] == "layout") {
            while (tokens[at] != ")") ++at;
        }
        std::string& text = tokens[at].text;
        if (!tokens[at].is_word()) continue;
        const bool may_be_built_in = at + 1 < tokens.size() && tokens[at + 1] == "(" && !overloaded.contains(text);
        if (const auto modern = modern_word(text, may_be_built_in, stage, version)) {
            text = std::string(*modern);
        } else {
            // Only flatten_sampler_structs() puts a full stop in a word.
            std::string changed = std::string(name_prefix) + text;
            while (changed.find('.') != std::string::npos) changed.replace(changed.find('.'), 1, "_webgl_");
            originals[changed] = without_prefixes(std::exchange(text, changed));
        }
    }
    return originals;
}

}  // namespace

Upgraded upgrade_webgl(const std::string& text, ShaderStage stage, int version) {
    if (stage != ShaderStage::Vertex && stage != ShaderStage::Fragment) {
        throw Diagnostic("GLSL ES 1.00 and 3.00 have only vertex and fragment shaders; start with #version 450");
    }
    const std::string prepared = hide_length_members(splice_lines(text));
    const std::string preprocessed =
        version == 100 ? preprocess_100(prepared, stage) : check_and_preprocess(prepared, stage, {});
    // From here on the tokens are known to be a valid shader, so brackets close and statements end.
    std::vector<Token> tokens = tokenize(preprocessed);

    if (version == 300) use_std140(tokens);
    if (version == 100 && stage == ShaderStage::Fragment) drop_invariance(tokens);
    if (version == 100) nest_function_bodies(tokens);
    flatten_sampler_structs(tokens, version);
    const bool has_draw_buffers = std::ranges::count(find_directives(prepared), draw_buffers, &Directive::argument) > 0;
    const bool one_color_for_all = has_draw_buffers && std::ranges::count(tokens, "gl_FragColor", &Token::text) > 0;
    std::string stand_ins = declare_stand_ins(tokens, has_draw_buffers);
    const std::set<std::string> overloaded = find_integer_overloads(tokens);
    for (const std::string& function : overloaded) {
        stand_ins += define_float_forms(function, std::string(name_prefix) + function);
    }
    std::map<std::string, std::string> originals = modernize(tokens, stage, version, overloaded);
    return {"#version 450\n" + stand_ins + join(tokens), std::move(originals), one_color_for_all};
}

std::string without_prefixes(std::string text) {
    for (size_t at = 0; (at = text.find(name_prefix, at)) != std::string::npos;) {
        const bool starts_word = at == 0 || (std::isalnum(uint8_t(text[at - 1])) == 0 && text[at - 1] != '_');
        if (starts_word) {
            text.erase(at, name_prefix.size());
        } else {
            ++at;
        }
    }
    return text;
}

}  // namespace tessera::glsl

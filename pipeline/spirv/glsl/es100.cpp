#include "pipeline/spirv/glsl/es100.hpp"

#include <algorithm>

#include "pipeline/api/message.hpp"

namespace tessera::glsl {

void drop_invariance(std::vector<Token>& tokens) {
    for (size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at] != "invariant") continue;
        // It either qualifies a declaration, or starts a statement that lists names.
        const bool qualifies = tokens[at + 1] == "varying";
        const auto first = tokens.begin() + ptrdiff_t(at);
        const auto last = qualifies ? first : std::find(first, tokens.end(), ";");
        std::for_each(first, last + 1, [](Token& token) { token.text.clear(); });
    }
}

void nest_function_bodies(std::vector<Token>& tokens) {
    int depth = 0;
    bool in_function = false;
    for (size_t at = 1; at < tokens.size(); ++at) {
        if (tokens[at] == "{" && depth++ == 0) {
            in_function = tokens[at - 1] == ")";
            if (in_function) tokens.insert(tokens.begin() + ptrdiff_t(at++), {"{"});
        } else if (tokens[at] == "}" && --depth == 0 && in_function) {
            tokens.insert(tokens.begin() + ptrdiff_t(at++), {"}"});
        }
    }
}

std::set<std::string> find_integer_overloads(const std::vector<Token>& tokens) {
    const std::set<std::string> extended{"abs", "clamp", "max", "min", "sign"},
        integers{"int", "ivec2", "ivec3", "ivec4"};
    std::set<std::string> found;
    for (size_t at = 1; at + 1 < tokens.size(); ++at) {
        if (tokens[at + 1] == "(" && extended.contains(tokens[at].text) && integers.contains(tokens[at - 1].text)) {
            found.insert(tokens[at].text);
        }
    }
    return found;
}

std::string define_float_forms(const std::string& function, const std::string& new_name) {
    using detail::message;
    const int bounds = function == "clamp" ? 2 : function == "min" || function == "max" ? 1 : 0;
    std::string text;
    const auto define = [&](std::string_view type, std::string_view bound_type) {
        std::string parameters = message("{} x", type), arguments = "x";
        for (int index = 0; index < bounds; ++index) {
            parameters += message(", {} y{}", bound_type, index);
            arguments += message(", y{}", index);
        }
        text += message("{} {}({}) { return {}({}); } ", type, new_name, parameters, function, arguments);
    };
    for (const std::string_view type : {"float", "vec2", "vec3", "vec4"}) {
        define(type, type);
        if (bounds > 0 && type != "float") define(type, "float");
    }
    return text;
}

}  // namespace tessera::glsl

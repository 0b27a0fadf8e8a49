#include "options/name_template.hpp"

#include <fmt/core.h>

#include <optional>

#include "options/options.hpp"

namespace tessera::viewer {
namespace {

/// The stem of "...glb" is "..", which must not lead an upload's picture out of its folder.
std::string as_component(const std::filesystem::path& part) {
    const std::string& text = part.native();
    return text == "." || text == ".." ? std::string(text.size(), '_') : text;
}

/// The folders and the stem, as a path that stays inside the folder that it is added to.
std::string as_subpath(const std::filesystem::path& model) {
    std::string text;
    for (const std::filesystem::path& folder : model.lexically_normal().relative_path().parent_path()) {
        text += as_component(folder) + '/';
    }
    return text + as_component(model.stem());
}

/// `number` if `variable` is `name`, or `name` with a colon and the least count of digits.
std::optional<std::string> number_named(std::string_view name, std::string_view variable, size_t number) {
    if (!variable.starts_with(name)) return std::nullopt;
    const std::string_view digits = variable.substr(name.size());
    if (digits.empty()) return std::to_string(number);
    // "{frame:04}" is what the hand writes after years of printf.
    const bool has_width =
        digits.size() == 2 ? digits.starts_with(':') : digits.size() == 3 && digits.starts_with(":0");
    if (!has_width || digits.back() < '1' || digits.back() > '9') return std::nullopt;
    return fmt::format("{:0{}}", number, digits.back() - '0');
}

std::optional<std::string> value_of(std::string_view variable, const NameValues& values) {
    const std::filesystem::path& model = values.model;
    if (variable == "model") return as_component(model.stem());
    if (variable == "model.ext") return as_component(model.filename());
    if (variable == "model_ext") return model.extension().string().erase(0, 1);
    if (variable == "model_folder") return as_component(absolute(model).lexically_normal().parent_path().filename());
    if (variable == "model_path") return as_subpath(model);
    if (auto index = number_named("model_index", variable, values.model_index)) return index;
    return number_named("frame", variable, values.frame);
}

}  // namespace

std::string expand_name(std::string_view pattern, const NameValues& values) {
    std::string name;
    for (std::string_view rest = pattern; !rest.empty();) {
        const bool doubled = rest.starts_with("{{") || rest.starts_with("}}");
        if (doubled || (rest[0] != '{' && rest[0] != '}')) {
            name += rest[0];
            rest.remove_prefix(doubled ? 2 : 1);
            continue;
        }
        const std::string_view field = rest.substr(0, std::min(rest.find('}'), rest.size()) + 1);
        const bool closed = field.size() >= 2 && field.ends_with('}');
        const auto value = closed ? value_of(field.substr(1, field.size() - 2), values) : std::nullopt;
        if (!value) {
            throw UsageError(fmt::format(R"("{}" in "{}" is not a variable: there are {})", field, pattern,
                                         "{model}, {model.ext}, {model_ext}, {model_folder}, {model_path}, "
                                         "{model_index} and {frame} or {frame:4}, and {{ and }} for braces"));
        }
        name += *value;
        rest.remove_prefix(field.size());
    }
    return name;
}

}  // namespace tessera::viewer

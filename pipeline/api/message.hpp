// Builds the text of errors and explanations, the same in every locale.
#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>
#include <tessera/core/shader_interface.hpp>
#include <tessera/core/state.hpp>
#include <tessera/error.hpp>
#include <tessera/resources.hpp>

namespace tessera::detail {

/// A value as a message shows it.
class Text {
public:
    Text(const char* text) : text_(text) {}
    Text(std::string_view text) : text_(text) {}
    Text(std::string text) : text_(std::move(text)) {}
    Text(std::integral auto number) : text_(std::to_string(number)) {}
    Text(float number);
    Text(double number);
    Text(Format format);
    Text(IndexFormat format);
    Text(ScalarType type);
    Text(ViewDimension dimension);
    Text(Aspect aspect);
    Text(Compare compare);
    Text(Topology topology);
    Text(ShaderStage stage);
    Text(BufferUsage usage);
    Text(const Extent& size);
    Text(const Rect& rect);
    Text(const Viewport& viewport);
    template <class Named>
        requires requires(const Named& named) { named.name(); }
    Text(const Named& named) : text_(named.name()) {}

    [[nodiscard]] const std::string& string() const { return text_; }

private:
    std::string text_;
};

/// In double quotes, with control characters escaped so that a message stays one line.
std::string quote(std::string_view text);
/// `buffer "label"`, or `unlabelled buffer`.
std::string labelled(std::string_view kind, std::string_view label);

std::string fill_in(std::string_view pattern, std::initializer_list<Text> values);

/// Replaces each {} in `pattern` with the next value.
[[gnu::cold, gnu::noinline]] std::string message(std::string_view pattern, const auto&... values) {
    return fill_in(pattern, {Text(values)...});
}

/// Messages read "subject: what is wrong, with the value and the limit; what to do".
[[noreturn, gnu::cold, gnu::noinline]] void refuse(std::string_view pattern, const auto&... values) {
    throw ValidationError(fill_in(pattern, {Text(values)...}));
}

/// Refuses a number that was cast to an enumeration and lies beyond its `last` value.
template <class Enum>
void check_enum(const auto& subject, std::string_view field, Enum value, Enum last) {
    if (value > last) {
        refuse("{}: {} is {}, but its values end at {}; use one of the named values", subject, field, unsigned(value),
               unsigned(last));
    }
}

}  // namespace tessera::detail

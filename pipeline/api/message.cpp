#include "pipeline/api/message.hpp"

#include <array>
#include <charconv>

namespace tessera::detail {

namespace {

std::string shortest_digits(auto number) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

std::string name_among(auto value, std::initializer_list<const char*> names) {
    return size_t(value) < names.size() ? names.begin()[size_t(value)] : std::to_string(size_t(value));
}

}  // namespace

Text::Text(float number) : text_(shortest_digits(number)) {}
Text::Text(double number) : text_(shortest_digits(number)) {}
Text::Text(Format format)
    : text_(size_t(format) < format_count ? std::string(format_info(format).name) : std::to_string(size_t(format))) {}
Text::Text(IndexFormat format) : text_(name_among(format, {"Uint16", "Uint32"})) {}
Text::Text(ScalarType type) : text_(name_among(type, {"Float", "Int", "UInt"})) {}
Text::Text(ViewDimension dimension)
    : text_(name_among(dimension, {"D1", "D2", "D2Array", "Cube", "CubeArray", "D3"})) {}
Text::Text(Aspect aspect) : text_(name_among(aspect, {"All", "Depth", "Stencil"})) {}
Text::Text(Compare compare)
    : text_(name_among(compare,
                       {"Never", "Less", "Equal", "LessEqual", "Greater", "NotEqual", "GreaterEqual", "Always"})) {}
Text::Text(Topology topology)
    : text_(name_among(topology, {"PointList", "LineList", "LineStrip", "TriangleList", "TriangleStrip", "TriangleFan",
                                  "LineListAdjacency", "LineStripAdjacency", "TriangleListAdjacency",
                                  "TriangleStripAdjacency", "PatchList"})) {}
Text::Text(ShaderStage stage)
    : text_(name_among(stage, {"vertex", "control", "evaluation", "geometry", "fragment", "compute"})) {}
Text::Text(const Extent& size) : text_(message("{}x{}x{}", size.width, size.height, size.depth_or_layers)) {}
Text::Text(const Rect& rect) : text_(message("{}x{} at ({}, {})", rect.width, rect.height, rect.x, rect.y)) {}
Text::Text(const Viewport& viewport)
    : text_(message("{}x{} at ({}, {})", viewport.width, viewport.height, viewport.x, viewport.y)) {}

Text::Text(BufferUsage usage) {
    unsigned bit = 1;
    for (const char* name : {"Vertex", "Index", "Uniform", "Storage", "Indirect", "StreamOutput"}) {
        if ((unsigned(usage) & bit) != 0) text_.append(text_.empty() ? "" : " | ").append(name);
        bit <<= 1;
    }
    if (text_.empty()) text_ = "none";
}

std::string quote(std::string_view text) {
    constexpr std::string_view hex = "0123456789abcdef";
    std::string result(1, '"');
    for (const char c : text) {
        if (uint8_t(c) < ' ') {
            result += {'\\', 'x', hex[uint8_t(c) / 16], hex[uint8_t(c) % 16]};
        } else {
            result += c;
        }
    }
    return result += '"';
}

std::string labelled(std::string_view kind, std::string_view label) {
    return label.empty() ? message("unlabelled {}", kind) : message("{} {}", kind, quote(label));
}

std::string fill_in(std::string_view pattern, std::initializer_list<Text> values) {
    std::string result;
    for (const Text& value : values) {
        const size_t slot = pattern.find("{}");
        if (slot == std::string_view::npos) break;
        result.append(pattern.substr(0, slot)).append(value.string());
        pattern.remove_prefix(slot + 2);
    }
    return result.append(pattern);
}

}  // namespace tessera::detail

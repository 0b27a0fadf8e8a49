#include "scene/import/assimp/ply_header.hpp"

#include <algorithm>
#include <array>

#include "scene/import/assimp/text.hpp"
#include "scene/import/encoding.hpp"
#include "scene/import/failure.hpp"

namespace tessera::scene::assimp {
namespace {

const PlyType* ply_type(std::string_view name) {
    using enum PlyType::Kind;
    static constexpr std::array<PlyType, 8> types{{{"char", "int8", 1, Signed},
                                                   {"uchar", "uint8", 1, Unsigned},
                                                   {"short", "int16", 2, Signed},
                                                   {"ushort", "uint16", 2, Unsigned},
                                                   {"int", "int32", 4, Signed},
                                                   {"uint", "uint32", 4, Unsigned},
                                                   {"float", "float32", 4, Real},
                                                   {"double", "float64", 8, Real}}};
    for (const PlyType& type : types) {
        if (name == type.name || name == type.other_name) return &type;
    }
    fail("the header has the unknown type {}", excerpt(name));
}

PlyProperty ply_property(std::string_view line) {
    std::string_view type = take_word(line);
    const PlyType* count_type = nullptr;
    if (type == "list") {
        count_type = ply_type(take_word(line));
        type = take_word(line);
    }
    std::string name = lower_case(take_word(line));
    if (name.empty()) fail("a property in the header has no name");
    if (name.starts_with("diffuse_")) name.erase(0, name.find('_') + 1);
    if (name == "vertex_index") name = "vertex_indices";
    return {name, ply_type(type), count_type};
}

PlyElement ply_element(std::string_view line) {
    const std::string name = lower_case(take_word(line));
    const double count = number_in(take_word(line)).value_or(-1);
    if (count < 0 || count > UINT32_MAX) fail("the header has no valid count for {}", excerpt(name));
    return {name, size_t(count), {}};
}

}  // namespace

size_t PlyElement::find(std::string_view property) const {
    return size_t(std::ranges::find(properties, property, &PlyProperty::name) - properties.begin());
}

std::string PlyElement::declaration() const {
    std::string lines = fmt::format("element {} {}\n", name, count);
    for (const PlyProperty& property : properties) {
        const std::string list = property.count_type ? fmt::format("list {} ", property.count_type->name) : "";
        lines += fmt::format("property {}{} {}\n", list, property.type->name, property.name);
    }
    return lines;
}

PlyHeader take_ply_header(std::string_view& bytes) {
    if (lower_case(take_word(bytes)) != "ply") fail("it is not a PLY file: it does not begin with \"ply\"");
    PlyHeader header;
    for (;;) {
        if (bytes.empty()) fail("the file is cut short: its header has no end");
        std::string_view line = take_line(bytes);
        const std::string_view keyword = take_word(line);
        if (keyword == "end_header") break;
        if (keyword == "format") header.format = take_word(line);
        if (keyword == "element") header.elements.push_back(ply_element(line));
        if (keyword == "property" && !header.elements.empty()) {
            header.elements.back().properties.push_back(ply_property(line));
        }
        if (keyword == "comment" && lower_case(take_word(line)) == "texturefile") {
            header.textures.emplace_back(trimmed(line));
        }
    }
    if (header.format != "ascii" && header.format != "binary_little_endian" && header.format != "binary_big_endian") {
        fail("the header has the unknown format {}", excerpt(header.format));
    }
    return header;
}

}  // namespace tessera::scene::assimp

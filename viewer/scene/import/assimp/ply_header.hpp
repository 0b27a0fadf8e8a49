#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tessera::scene::assimp {

struct PlyType {
    enum class Kind : uint8_t { Signed, Unsigned, Real };

    std::string_view name;
    std::string_view other_name;
    size_t size;
    Kind kind;
};

struct PlyProperty {
    std::string name;
    const PlyType* type;
    const PlyType* count_type;  ///< Null unless it is a list.
};

struct PlyElement {
    std::string name;
    size_t count;
    std::vector<PlyProperty> properties;

    /// The property's index, or their number if there is none.
    [[nodiscard]] size_t find(std::string_view property) const;
    [[nodiscard]] bool has(std::string_view property) const { return find(property) < properties.size(); }
    /// Its lines in a header.
    [[nodiscard]] std::string declaration() const;
};

struct PlyHeader {
    std::string format;
    std::vector<PlyElement> elements;
    std::vector<std::string> textures;
};

/// Removes the header from the start of `bytes`. Properties get the most usual of their names.
PlyHeader take_ply_header(std::string_view& bytes);

}  // namespace tessera::scene::assimp

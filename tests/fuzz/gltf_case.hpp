// What the two glTF targets share: writing a file, and what must hold of any model that is imported.
#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>
#include <fstream>
#include <map>
#include <stdexcept>
#include <tessera/error.hpp>

#include "scene/import/import.hpp"
#include "tests/fuzz/choices.hpp"

namespace tessera::fuzz {

inline void require(bool holds, const char* promise) {
    if (!holds) throw std::logic_error(fmt::format("it is not so that {}", promise));
}

template <class T>
std::string bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// `usual`, but rarely just beside it or far too large. Sizes between those would be valid, and only slow.
inline uint64_t size_near(Choices& choices, uint64_t usual) {
    if (!choices.rarely()) return usual;
    return choices.among<uint64_t>({usual + 1, usual - 1, 0, 257, 1U << 31, UINT32_MAX, 1ULL << 32, 1ULL << 40});
}

class GlbFile {
public:
    /// Appends an object with these members to one of the top-level arrays, and gives its index.
    size_t add(const std::string& array, const std::string& members) {
        arrays_[array].push_back("{" + members + "}");
        return arrays_[array].size() - 1;
    }

    /// Gives the members that say where in the buffer the bytes now are.
    std::string store(const std::string& bytes, uint64_t claimed_size) {
        buffer_ += bytes;
        return fmt::format(R"("buffer":0,"byteOffset":{},"byteLength":{})", buffer_.size() - bytes.size(),
                           claimed_size);
    }
    size_t add_view(const std::string& bytes) { return add("bufferViews", store(bytes, bytes.size())); }

    /// Nothing if it is refused. `more` are top-level members, each after a comma.
    [[nodiscard]] std::optional<scene::Model> import(const std::string& more = "") const {
        std::string json =
            fmt::format(R"({{"asset":{{"version":"2.0"}},"buffers":[{{"byteLength":{}}}]{})", buffer_.size(), more);
        for (const auto& [name, items] : arrays_) json += fmt::format(R"(,"{}":[{}])", name, fmt::join(items, ","));
        const std::string chunks = chunk("JSON", json + "}") + chunk({"BIN\0", 4}, buffer_);

        const auto path = std::filesystem::temp_directory_path() / fmt::format("tessera-fuzz-{}.glb", getpid());
        std::ofstream(path, std::ios::binary)
            << "glTF" << bytes_of<uint32_t>({2, uint32_t(12 + chunks.size())}) << chunks;
        std::optional<scene::Model> model;
        try {
            model = scene::import_model(path, {.threads = 1}).model;
        } catch (const Error&) {
            model.reset();
        }
        std::filesystem::remove(path);
        return model;
    }

private:
    static std::string chunk(const std::string& type, const std::string& content) {
        return bytes_of<uint32_t>({uint32_t(content.size())}) + type + content;
    }

    std::map<std::string, std::vector<std::string>> arrays_;
    std::string buffer_;
};

/// The promises of model.hpp, on which the renderer relies without a look.
inline void check_primitive(const scene::Primitive& primitive) {
    const size_t vertices = primitive.positions.size();
    const auto check_sizes = [&](const auto&... attributes) {
        require(((attributes.empty() || attributes.size() == vertices) && ...), "an attribute is empty or whole");
    };
    require(!primitive.indices.empty() && std::ranges::max(primitive.indices) + 1 == vertices, "the indices fit");
    check_sizes(primitive.normals, primitive.tangents, primitive.colors);
    std::ranges::for_each(primitive.uvs, check_sizes);
    for (const scene::MorphTarget& target : primitive.targets) {
        check_sizes(target.positions, target.normals, target.tangents, target.colors);
        std::ranges::for_each(target.uvs, check_sizes);
    }
    for (size_t vertex = 0; vertex < vertices && !primitive.influences.empty(); ++vertex) {
        glm::vec4 sum(0);
        for (const std::vector<scene::Influences>& set : primitive.influences) sum += set.at(vertex).weights;
        require(std::abs(sum.x + sum.y + sum.z + sum.w - 1) < 1e-4F, "a vertex's weights add up to 1");
    }
}

}  // namespace tessera::fuzz

// Small glTF files written by the tests, and pictures of them.
#pragma once

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "scene/camera.hpp"
#include "scene/import/import.hpp"
#include "scene/render/look.hpp"

namespace tessera::viewer_test {

/// ASCII text as Windows PowerShell saves it.
inline std::string as_utf16(std::string_view text) {
    std::string utf16 = "\xFF\xFE";
    for (const char c : text) utf16.append({c, '\0'});
    return utf16;
}

/// A new folder that is removed with all in it.
class Folder {
public:
    Folder();
    ~Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;

    std::filesystem::path operator/(const std::string& name) const { return path_ / name; }
    /// Makes the folders on the way.
    std::filesystem::path write(const std::string& name, std::string_view content) const;
    [[nodiscard]] std::string read(const std::string& name) const;

private:
    std::filesystem::path path_;
};

template <class T>
std::string bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// A row of pixels, four values each.
std::string png_of(const std::vector<uint8_t>& rgba);

/// It starts as one node whose mesh has one primitive: a square from -1 to 1 that faces +Z, as a fan without indices.
/// Accessor 0 has its positions and accessor 1 its UVs.
class Gltf {
public:
    Gltf();

    /// Sets a top-level property to some JSON; without any, removes it.
    Gltf& set(const std::string& name, const std::string& json);
    /// Makes `members` those of the only primitive.
    Gltf& primitive(const std::string& members);
    /// Gives the square its UVs and an unlit material with further `members`. Texture 0 shows "image.png".
    Gltf& unlit(const std::string& members, const std::string& more_attributes = "");
    /// Each returns the new item's index.
    int add_view(const std::string& bytes, int stride = 0);
    int add_accessor(const std::string& members);
    int add_floats(const std::vector<float>& values, int components);
    int add_indices(const std::vector<uint16_t>& indices);

    [[nodiscard]] const std::string& buffer() const { return buffer_; }
    /// `uri` is the buffer's; a GLB's has none.
    [[nodiscard]] std::string text(const std::string& uri) const;
    [[nodiscard]] std::string glb() const;
    /// Writes model.glb and imports it.
    [[nodiscard]] scene::Imported load(const Folder& folder = Folder()) const;

private:
    std::map<std::string, std::string> properties_;
    std::vector<std::string> views_;
    std::vector<std::string> accessors_;
    std::string buffer_;
};

/// The test fails unless there is just one.
std::string only_warning(const scene::Imported& imported);

/// The message with which the file is refused; empty if it is not.
std::string refusal(const std::filesystem::path& path);
std::string refusal(const Gltf& gltf);

using Pixel = std::array<int, 4>;
inline constexpr Pixel black{0, 0, 0, 255};

/// At z = 0 it sees from -2 to 2, so that the square takes pixels 8 to 23 of the 32.
inline constexpr scene::Camera front_camera{.position = {0, 0, 2}, .view_angle = 90};

/// 32x32 pixels, on black.
Image picture_of(scene::Model model, const scene::Camera& camera = front_camera, const scene::Look& look = {});
Pixel pixel_at(const Image& image, uint32_t x = 16, uint32_t y = 16);

}  // namespace tessera::viewer_test

/// As arguments, temporary strings last until the check is done.
#define CHECK_CONTAINS(text, part)                                                                      \
    [](const std::string& searched, const std::string& sought) {                                        \
        CHECK_MESSAGE(searched.find(sought) != std::string::npos, "\"", searched, "\" lacks ", sought); \
    }(std::string(text), std::string(part))

/// Each channel within one level.
#define CHECK_PIXEL(actual, ...)                                                                                  \
    do {                                                                                                          \
        const Pixel got = (actual);                                                                               \
        const Pixel wanted = __VA_ARGS__;                                                                         \
        for (size_t c = 0; c < 4; ++c) {                                                                          \
            CHECK_MESSAGE(std::abs(got[c] - wanted[c]) <= 1, "channel ", c, " is ", got[c], ", not ", wanted[c]); \
        }                                                                                                         \
    } while (false)

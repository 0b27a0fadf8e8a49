#include "scene/import/images.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <tessera/core/limits.hpp>
#include <tessera/simd/scalar_math.hpp>

#include "scene/import/codecs/codecs.hpp"
#include "scene/import/failure.hpp"
#include "scene/import/files.hpp"
#include "scene/import/memory.hpp"

namespace tessera::scene {
namespace {

/// The format's name; empty if it is unknown.
std::string_view image_kind(std::span<const uint8_t> bytes) {
    using namespace std::string_view_literals;
    struct Signature {
        std::string_view kind;
        std::string_view text;
        size_t offset = 0;
    };
    static constexpr Signature signatures[] = {
        {"PNG", "\x89PNG"},  {"JPEG", "\xFF\xD8"},   {"WebP", "WEBP", 8},   {"BMP", "BM"},      {"GIF", "GIF8"},
        {"PSD", "8BPS"},     {"Radiance HDR", "#?"}, {"DDS", "DDS "},       {"KTX", "\xABKTX"}, {"TIFF", "II*\0"sv},
        {"TIFF", "MM\0*"sv}, {"OpenEXR", "v/1\x01"}, {"AVIF", "ftypavi", 4}};
    const std::string_view content(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    for (const auto& [kind, text, offset] : signatures) {
        if (content.size() >= offset && content.substr(offset).starts_with(text)) return kind;
    }
    // TGA has no signature. Its header tells whether there is a palette, and the type, plus 8 if it is compressed.
    constexpr size_t tga_header_size = 18;
    const bool is_tga = bytes.size() > tga_header_size && bytes[1] <= 1 && (bytes[2] & ~11) == 0 && (bytes[2] & 3) != 0;
    return is_tga ? "TGA" : "";
}

Image linear_floats_of(const Image& image) {
    std::array<float, 256> linear{};
    for (size_t i = 0; i < linear.size(); ++i) {
        const float value = float(i) / 255;
        linear[i] = value <= 0.04045F ? value / 12.92F : exact::pow((value + 0.055F) / 1.055F, 2.4F);
    }
    Image floats{image.width, image.height, Format::Rgba32Float};
    floats.bytes.resize(image.bytes.size() * sizeof(float));
    for (size_t i = 0; i < image.bytes.size(); ++i) {
        const float value = i % 4 == 3 ? 1 : linear[image.bytes[i]];
        std::memcpy(&floats.bytes[i * sizeof(float)], &value, sizeof(float));
    }
    return floats;
}

}  // namespace

void codecs::check_size(int64_t width, int64_t height) {
    if (std::min(width, height) < 1 || std::max(width, height) > limits::texture_size) {
        fail("it is {}x{} pixels, and a side must be from 1 to {}", width, height, limits::texture_size);
    }
}

void codecs::prepare(Image& image, int64_t width, int64_t height) {
    check_size(width, height);
    image.width = uint32_t(width);
    image.height = uint32_t(height);
    image.format = Format::Rgba8UnormSrgb;
    const size_t size = size_t(4 * width * height);
    if (size > image.bytes.capacity()) make_room(image.bytes, size);
    image.bytes.resize(size);
}

void decode_image(std::span<const uint8_t> bytes, Image& image) {
    const std::string_view kind = image_kind(bytes);
    if (kind == "PNG") return codecs::decode_png(bytes, image);
    if (kind == "JPEG") return codecs::decode_jpeg(bytes, image);
    if (kind == "WebP") return codecs::decode_webp(bytes, image);
    if (kind == "TGA" || kind == "BMP" || kind == "GIF" || kind == "PSD") {
        return codecs::decode_with_stb(bytes, kind, image);
    }
    if (bytes.empty()) fail("it is empty");
    fail("it is {}not PNG, JPEG, WebP, TGA, BMP, GIF or PSD", kind.empty() ? "" : fmt::format("{}, and ", kind));
}

Image decode_image(std::span<const uint8_t> bytes) {
    Image image;
    decode_image(bytes, image);
    return image;
}

Image read_panorama(const std::filesystem::path& path) {
    try {
        const MappedFile file(path);
        if (image_kind(file.bytes()) == "Radiance HDR") return codecs::decode_radiance(file.bytes());
        return linear_floats_of(decode_image(file.bytes()));
    } catch (const Error& error) {
        fail("{}: {}", path.string(), error.what());
    }
}

}  // namespace tessera::scene

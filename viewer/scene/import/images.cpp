#include "scene/import/images.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <tessera/core/limits.hpp>
#include <tessera/simd/scalar_math.hpp>

#include "scene/import/codecs/codecs.hpp"
#include "scene/import/encoding.hpp"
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
    const std::string_view content = as_text(bytes);
    for (const auto& [kind, text, offset] : signatures) {
        if (content.size() >= offset && content.substr(offset).starts_with(text)) return kind;
    }
    // TGA has no signature. Its header tells whether there is a palette, and the type, plus 8 if it is compressed.
    constexpr size_t tga_header_size = 18;
    const bool is_tga = bytes.size() > tga_header_size && bytes[1] <= 1 && (bytes[2] & ~11) == 0 && (bytes[2] & 3) != 0;
    return is_tga ? "TGA" : "";
}

Image linear_floats_of(const Image& image) {
    const std::array<float, 256>& linear = exact::linear_from_srgb_bytes();
    Image floats{image.width, image.height, Format::Rgba32Float};
    floats.bytes.resize(image.bytes.size() * sizeof(float));
    for (size_t i = 0; i < image.bytes.size(); ++i) {
        const float value = i % 4 == 3 ? 1 : linear[image.bytes[i]];
        std::memcpy(&floats.bytes[i * sizeof(float)], &value, sizeof(float));
    }
    return floats;
}

bool is_for_stb(std::string_view kind) { return kind == "TGA" || kind == "BMP" || kind == "GIF" || kind == "PSD"; }

codecs::Header header_of(std::span<const uint8_t> bytes, std::string_view kind) {
    if (kind == "PNG") return codecs::png_header(bytes);
    if (kind == "JPEG") return codecs::jpeg_header(bytes);
    if (kind == "WebP") return codecs::webp_header(bytes);
    if (is_for_stb(kind)) return codecs::stb_header(bytes, kind);
    if (bytes.empty()) fail("it is empty");
    fail("it is {}not PNG, JPEG, WebP, TGA, BMP, GIF or PSD", kind.empty() ? "" : fmt::format("{}, and ", kind));
}

/// Otherwise a header alone could take a gigabyte, and seconds to fill it.
void check_room(const codecs::Header& header, std::string_view kind, size_t bytes) {
    const auto [width, height, densest] = header;
    if (std::min(width, height) >= 1 && double(width) * double(height) <= densest * double(bytes)) return;
    fail("it is a broken {} ({} bytes cannot hold {}x{} pixels)", kind, bytes, width, height);
}

void check_header(const codecs::Header& header, std::string_view kind, size_t bytes) {
    if (std::max(header.width, header.height) > limits::texture_size) {
        fail("it is {}x{} pixels, and the limit is {} a side", header.width, header.height, limits::texture_size);
    }
    check_room(header, kind, bytes);
}

void prepare(Image& image, const codecs::Header& header) {
    image.width = uint32_t(header.width);
    image.height = uint32_t(header.height);
    image.format = Format::Rgba8UnormSrgb;
    const size_t size = size_t(4 * header.width * header.height);
    if (size > image.bytes.capacity()) make_room(image.bytes, size);
    image.bytes.resize(size);
}

}  // namespace

std::optional<ImageSize> measure_image(std::span<const uint8_t> bytes) {
    try {
        const std::string_view kind = image_kind(bytes);
        const codecs::Header header = header_of(bytes, kind);
        check_room(header, kind, bytes.size());
        return ImageSize{header.width, header.height};
    } catch (const Error&) {
        return std::nullopt;
    }
}

void decode_image(std::span<const uint8_t> bytes, Image& image) {
    const std::string_view kind = image_kind(bytes);
    const codecs::Header header = header_of(bytes, kind);
    check_header(header, kind, bytes.size());
    if (is_for_stb(kind)) return codecs::decode_with_stb(bytes, kind, image);
    prepare(image, header);
    if (kind == "PNG") codecs::decode_png(bytes, image);
    if (kind == "JPEG") codecs::decode_jpeg(bytes, image);
    if (kind == "WebP") codecs::decode_webp(bytes, image);
}

Image decode_image(std::span<const uint8_t> bytes) {
    Image image;
    decode_image(bytes, image);
    return image;
}

Image read_panorama(const std::filesystem::path& path) {
    try {
        const MappedFile file(path);
        const std::span<const uint8_t> bytes = file.bytes();
        const std::string_view kind = image_kind(bytes);
        if (kind != "Radiance HDR") return linear_floats_of(decode_image(bytes));
        check_header(codecs::stb_header(bytes, kind), kind, bytes.size());
        return codecs::decode_radiance(bytes);
    } catch (const Error& error) {
        fail("{}: {}", path.string(), error.what());
    }
}

}  // namespace tessera::scene

#include "rasterizer/texel.hpp"

#include <cstring>

#include "rasterizer/texel_rows.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

TexelWords load_sixteen(const FormatInfo& format, const std::byte* from) {
    return with_texel_size(format, [&](auto size) { return load_row<size>(from); });
}

void store_sixteen(const FormatInfo& format, std::byte* to, const TexelWords& words) {
    with_texel_size(format, [&](auto size) { store_row<size>(to, words); });
}

}  // namespace

void unpack_any(const FormatInfo& format, const TexelWords& words, Vec4& color) { color = unpack_texel(format, words); }

void pack_any(const FormatInfo& format, const Vec4& color, TexelWords& words) { words = pack_texel(format, color); }

TexelWords load_texels(const FormatInfo& format, const std::byte* from, size_t count) {
    if (count >= lane_count) return load_sixteen(format, from);
    std::byte padded[sizeof(TexelWords)]{};
    std::memcpy(padded, from, count * format.bytes);
    return load_sixteen(format, padded);
}

void store_texels(const FormatInfo& format, std::byte* to, size_t count, const TexelWords& words) {
    if (count >= lane_count) return store_sixteen(format, to, words);
    std::byte padded[sizeof(TexelWords)];
    store_sixteen(format, padded, words);
    std::memcpy(to, padded, count * format.bytes);
}

}  // namespace tessera::inline TESSERA_TARGET

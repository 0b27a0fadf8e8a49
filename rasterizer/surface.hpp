// One two-dimensional image in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <tessera/core/format.hpp>

namespace tessera {

struct Surface {
    std::byte* pixels = nullptr;
    Format format = Format::Undefined;
    uint32_t width = 0;
    uint32_t height = 0;
    size_t row_pitch = 0;     ///< In bytes.
    size_t sample_pitch = 0;  ///< In bytes: each sample of a multisampled image is a whole image of its own.

    size_t layer_pitch = 0;  ///< In bytes, for an attachment of a layered pass.

    [[nodiscard]] std::byte* at(uint32_t x, uint32_t y, uint32_t sample = 0) const {
        return pixels + sample * sample_pitch + y * row_pitch + size_t{x} * format_info(format).bytes;
    }
};

}  // namespace tessera

// The distance fields of the glyphs that have been drawn, made when first needed.
#pragma once

#include <array>
#include <tessera/device.hpp>
#include <unordered_map>
#include <vector>

#include "canvas/face.hpp"

namespace tessera::canvas {

/// The fields lie end to end in a storage buffer, so nothing is packed and nothing moves when it grows. Each word holds
/// a texel and those to its right, below it and diagonally from it: a shader filters with one load, and with float
/// weights, where a sampler's 8-bit ones would show as steps in very large text.
class Atlas {
public:
    struct Entry {
        uint32_t first = 0;  ///< The word of its top left texel. Rows follow without padding.
        int texels_per_em = 0;
        glm::ivec2 size{0};
        glm::ivec2 corner{0};                           ///< As in Bitmap.
        std::array<float, 2 * field_spread + 1> ink{};  ///< What the shader gives in all, by texels to a pixel.

        /// Strokes thinner than a pixel come out of a distance field too heavy. This opacity makes up for it.
        [[nodiscard]] double opacity(double texels_per_pixel) const;
    };

    /// A field that is fine enough for the size.
    const Entry& find(Face& face, uint32_t glyph, double pixels_per_em);
    /// Holds every entry so far. Earlier results stay valid.
    BufferSlice upload(const Device& device);
    /// Starts afresh if it has grown too large. Entries must not be kept across this.
    void trim();

private:
    std::unordered_map<uint64_t, Entry> entries_;
    std::vector<uint32_t> words_;
    Buffer buffer_;
    size_t uploaded_ = 0;
    size_t first_frame_ = 0;  ///< The words that the first frame since a fresh start needed.
};

}  // namespace tessera::canvas

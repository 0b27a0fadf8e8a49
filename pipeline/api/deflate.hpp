// A zlib stream (RFC 1950 and 1951) for the filtered rows of a drawn picture, which are small numbers and runs of one
// pixel. It looks for no other repeats, which makes it several times faster than a library's quickest level; and its
// bytes do not depend on a library's version.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tessera::detail {

class Deflater {
public:
    /// Appends `bytes` as one block with a code of its own. There must be at least one, and fewer than 4 GiB.
    void add_block(std::span<const uint8_t> bytes, bool last);

    /// Whole bytes of the stream that the last call added. After the last block they end it.
    [[nodiscard]] std::span<const uint8_t> output() const { return std::span(output_).first(output_size_); }

    /// Where `length` bytes each equal the one four before.
    struct Run {
        uint32_t start;
        uint32_t length;
    };

private:
    std::vector<Run> runs_;
    std::vector<uint8_t> output_;
    size_t output_size_ = 0;
    /// What is left over from a block, since blocks do not end on bytes. At first, zlib's header.
    uint64_t spare_bits_ = 0x0178;
    unsigned spare_count_ = 16;
    uint32_t checksum_ = 1;
};

}  // namespace tessera::detail

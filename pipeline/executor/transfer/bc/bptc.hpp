// What BC6H and BC7 (BPTC) share: a block's bits, its division into subsets, and its indices.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace tessera::executor::bc {

/// Takes a block's 128 bits from the lowest up.
class BitReader {
public:
    explicit BitReader(const std::byte* block) {
        std::memcpy(&low_, block, sizeof low_);
        std::memcpy(&high_, block + sizeof low_, sizeof high_);
    }

    /// Fewer than 64 bits.
    uint64_t take(int count) {
        if (count == 0) return 0;
        const uint64_t bits = low_ & ((uint64_t{1} << count) - 1);
        low_ = low_ >> count | high_ << (64 - count);
        high_ >>= count;
        return bits;
    }

private:
    uint64_t low_ = 0;
    uint64_t high_ = 0;
};

struct Partition {
    uint32_t subsets = 0;  ///< Two bits for each texel.
    uint32_t anchors = 0;  ///< A bit for each texel whose index is stored without its top bit, which is zero.

    /// Four rows of letters that name the subsets, with the anchors in capitals.
    consteval Partition(const char* picture) {
        for (int texel = 0; texel < 16; ++texel) {
            const char letter = picture[texel + texel / 4];
            const bool anchor = letter < 'a';
            subsets |= uint32_t(letter - (anchor ? 'A' : 'a')) << (2 * texel);
            anchors |= uint32_t{anchor} << texel;
        }
    }

    [[nodiscard]] uint32_t subset_of(int texel) const { return subsets >> (2 * texel) & 3; }
};

inline constexpr Partition one_subset = "Aaaa aaaa aaaa aaaa";
// clang-format off
inline constexpr Partition two_subsets[64]{
    "Aabb aabb aabb aabB", "Aaab aaab aaab aaaB", "Abbb abbb abbb abbB", "Aaab aabb aabb abbB",
    "Aaaa aaab aaab aabB", "Aabb abbb abbb bbbB", "Aaab aabb abbb bbbB", "Aaaa aaab aabb abbB",
    "Aaaa aaaa aaab aabB", "Aabb abbb bbbb bbbB", "Aaaa aaab abbb bbbB", "Aaaa aaaa aaab abbB",
    "Aaab abbb bbbb bbbB", "Aaaa aaaa bbbb bbbB", "Aaaa bbbb bbbb bbbB", "Aaaa aaaa aaaa bbbB",
    "Aaaa baaa bbba bbbB", "AbBb aaab aaaa aaaa", "Aaaa aaaa Baaa bbba", "AbBb aabb aaab aaaa",
    "AaBb aaab aaaa aaaa", "Aaaa baaa Bbaa bbba", "Aaaa aaaa Baaa bbaa", "Abbb aabb aabb aaaB",
    "AaBb aaab aaab aaaa", "Aaaa baaa Baaa bbaa", "AbBa abba abba abba", "AaBb abba abba bbaa",
    "Aaab abbb Bbba baaa", "Aaaa bbbb Bbbb aaaa", "AbBb aaab baaa bbba", "AaBb baab baab bbaa",
    "Abab abab abab abaB", "Aaaa bbbb aaaa bbbB", "Abab baBa abab baba", "Aabb aabb Bbaa bbaa",
    "AaBb bbaa aabb bbaa", "Abab abab Baba baba", "Abba baab abba baaB", "Abab baba baba abaB",
    "AbBb aabb bbaa bbba", "Aaab aabb Bbaa baaa", "AaBb aaba abaa bbaa", "AaBb babb bbab bbaa",
    "AbBa baab baab abba", "Aabb bbaa bbaa aabB", "Abba abba baab baaB", "Aaaa abBa abba aaaa",
    "Abaa bbBa abaa aaaa", "AaBa abbb aaba aaaa", "Aaaa aaBa abbb aaba", "Aaaa abaa Bbba abaa",
    "Abba bbaa baab aabB", "Aabb abba bbaa baaB", "AbBa aabb baab bbaa", "AaBb baab bbaa abba",
    "Abba bbaa bbaa baaB", "Abba aabb aabb baaB", "Abbb bbba baaa aaaB", "Aaab baaa bbba abbB",
    "Aaaa bbbb aabb aabB", "AaBb aabb bbbb aaaa", "AaBa aaba bbba bbba", "Abaa abaa abbb abbB",
};
inline constexpr Partition three_subsets[64]{
    "AabB aabb accb cccC", "AaaB aabb Ccbb cccb", "Aaaa caab Ccbb ccbB", "AccC aacc aabb abbB",
    "Aaaa aaaa Bbcc bbcC", "AabB aabb aacc aacC", "AacC aacc bbbb bbbB", "Aabb aabb Ccbb ccbB",
    "Aaaa aaaa Bbbb cccC", "Aaaa bbbb Bbbb cccC", "Aaaa bbBb cccc cccC", "Aabc aaBc aabc aabC",
    "Abbc abBc abbc abbC", "Abcc aBcc abcc abcC", "AabB abbc bbcc bccC", "AabB caab Ccaa ccca",
    "AaaB aabb abbc bbcC", "AbbB aabb Caab ccaa", "Aaaa bbcc Bbcc bbcC", "AacC aacc aacc bbbB",
    "AbbB abbb accc accC", "AaaB aaab Cccb cccb", "Aaaa aaBb abcc abcC", "Aaaa bbaa CcBa ccba",
    "AbcC aBcc aabb aaaa", "Aabc aabc Bbcc cccC", "Abba bcCb Bccb abba", "Aaaa abBa bcCb bccb",
    "Aacc bbac Bbac aacC", "Abba aBba caac cccC", "Aabb abcc abCc aabB", "Aaaa caaa Ccbb cccB",
    "Aaaa aaac Bbcc bccC", "AccC aacc aabc aabB", "AabB aabc aacc accC", "Abca aBca abCa abca",
    "Aaaa bbBb ccCc aaaa", "Abca bcab CaBc abca", "Abca cabc BCab abca", "Aabb ccaa bbCc aabB",
    "Aabb bbCc ccaa aabB", "AbaB abab cccc cccC", "Aaaa aaaa Cbcb cbcB", "Aacc bBcc aacc bbcC",
    "AacC aabb aacc aabB", "Acca bcCb acca bccB", "Abab ccCc cccc abaB", "Aaaa cbcb Cbcb cbcB",
    "AbaB abab abab cccC", "AccC abbb accc abbB", "Aaac bBbc aaac bbbC", "Aaaa cBbc cbbc cbbC",
    "Accc aBbb abbb accC", "Aaac bbbc Bbbc aaaC", "Abba aBba abba cccC", "Aaaa aaaa cbBc cbbC",
    "Abba aBba cccc cccC", "Aacc aabb aaBb aacC", "Aacc bbcc Bbcc aacC", "Aaaa aaaa aaaa cBbC",
    "AaaC aaab aaac aaaB", "Accc bccc accc BccC", "AbaB cccc cccc cccC", "AbbB cabb Ccab ccca",
};
// clang-format on

/// How far each texel lies from its subset's first endpoint to its second, in 64ths.
template <int IndexBits>
class Weights {
public:
    Weights(BitReader& bits, const Partition& partition, int subsets) : indices_(bits.take(16 * IndexBits - subsets)) {
        uint32_t anchors = partition.anchors;
        for (int i = 0; i < subsets; ++i, anchors &= anchors - 1) {
            const uint64_t below = (uint64_t{1} << (IndexBits * (std::countr_zero(anchors) + 1) - 1)) - 1;
            indices_ = (indices_ & below) | (indices_ & ~below) << 1;
        }
    }

    [[nodiscard]] uint32_t operator[](int texel) const { return steps[indices_ >> (IndexBits * texel) & last]; }

private:
    static constexpr uint32_t last = (1U << IndexBits) - 1;
    /// The specification's tables are even steps, rounded.
    static constexpr auto steps = [] {
        std::array<uint8_t, last + 1> table{};
        for (uint32_t i = 0; i <= last; ++i) table[i] = uint8_t((64 * i + last / 2) / last);
        return table;
    }();

    uint64_t indices_;
};

}  // namespace tessera::executor::bc

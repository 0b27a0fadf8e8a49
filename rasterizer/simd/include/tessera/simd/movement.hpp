// Moving 32-bit words between lanes, and between lanes and scattered memory.
#pragma once

#include <array>
#include <tessera/simd/lanes.hpp>

namespace tessera::inline TESSERA_TARGET {

inline constexpr int quads_per_part = native::width / 4;

/// Lane i of each quad takes the quad's lane A, B, C or D.
template <int A, int B, int C, int D>
TESSERA_INLINE UInt shuffle_quads(const UInt& a) {
    TESSERA_RETURN_PARTS(UInt, (native::shuffle_quads<A, B, C, D>(a.part[k])));
}
template <int A, int B, int C, int D>
TESSERA_INLINE Float shuffle_quads(const Float& a) {
    return Float::from_bits(shuffle_quads<A, B, C, D>(a.raw_bits()));
}
/// Each quad's lane `Lane` in all four of its lanes.
template <int Lane, class T>
TESSERA_INLINE T spread(const T& a) {
    return shuffle_quads<Lane, Lane, Lane, Lane>(a);
}

/// The same, for a lane that becomes a constant when a loop is unrolled.
template <class T>
TESSERA_INLINE T spread(const T& a, int lane) {
    switch (lane) {
        case 0: return spread<0>(a);
        case 1: return spread<1>(a);
        case 2: return spread<2>(a);
        default: return spread<3>(a);
    }
}

/// Quad q is the four words at address(q).
TESSERA_INLINE UInt load_quads(auto address) {
    TESSERA_RETURN_PARTS(UInt, native::load_quads([&](int q) { return address(k * quads_per_part + q); }));
}
/// The four words at `address` in every quad.
TESSERA_INLINE UInt repeat_quad(const void* address) {
    const native::I quads = native::repeat_quad(address);
    TESSERA_RETURN_PARTS(UInt, quads);
}
/// Transposes the 4x4 matrix that the same quad of the four forms.
TESSERA_INLINE void transpose_quads(std::array<UInt, 4>& rows) {
    TESSERA_EACH_PART(k) native::transpose_quads(rows[0].part[k], rows[1].part[k], rows[2].part[k], rows[3].part[k]);
}
/// Writes the lanes in `mask` of quad q to address(q), in order, so two quads may share an address.
TESSERA_INLINE void merge_quads(auto address, const Bool& mask, const UInt& a) {
    TESSERA_EACH_PART(k) {
        native::merge_quads([&](int q) { return address(k * quads_per_part + q); }, mask.part[k], a.part[k]);
    }
}

/// Reads four words at address(lane) for each lane; element i of the result holds everyone's word i.
TESSERA_INLINE std::array<UInt, 4> load_records(auto address) {
    std::array<UInt, 4> words;
    TESSERA_EACH_PART(k) {
        const auto row = [&](int i) {
            return native::load_quads([&](int q) { return address(k * native::width + 4 * q + i); });
        };
        native::I a = row(0), b = row(1), c = row(2), d = row(3);
        native::transpose_quads(a, b, c, d);
        words[0].part[k] = a, words[1].part[k] = b, words[2].part[k] = c, words[3].part[k] = d;
    }
    return words;
}
/// The inverse of load_records.
TESSERA_INLINE void store_records(auto address, const UInt& x, const UInt& y, const UInt& z, const UInt& w) {
    TESSERA_EACH_PART(k) {
        native::I a = x.part[k], b = y.part[k], c = z.part[k], d = w.part[k];
        native::transpose_quads(a, b, c, d);
        const auto row = [&](int i, native::I words) {
            native::store_quads([&](int q) { return address(k * native::width + 4 * q + i); }, words);
        };
        row(0, a), row(1, b), row(2, c), row(3, d);
    }
}

/// Eight words at `low`, then eight at `high`.
TESSERA_INLINE UInt load_halves(const uint32_t* low, const uint32_t* high) {
    TESSERA_RETURN_PARTS(UInt, native::load_split(low, high, k * native::width));
}
TESSERA_INLINE void store_halves(uint32_t* low, uint32_t* high, const UInt& a) {
    TESSERA_EACH_PART(k) native::store_split(low, high, k * native::width, a.part[k]);
}

/// Stores a whole cache line, aligned as a Register, without reading it first or keeping it in the caches. Call
/// finish_streaming() before another thread may read it.
TESSERA_INLINE void stream(void* to, const UInt& a) {
    TESSERA_EACH_PART(k) native::stream(static_cast<char*>(to) + k * sizeof(native::I), a.part[k]);
}
/// Copies four words likewise, to a multiple of 16 bytes. It pays only if the rest of the line follows soon.
TESSERA_INLINE void stream_quad(void* to, const void* from) { native::stream_quad(to, from); }
TESSERA_INLINE void finish_streaming() { native::finish_streaming(); }

/// Of the 32 lanes of `a` and `b`, taken two at a time: the even pairs, then the odd pairs.
TESSERA_INLINE std::array<UInt, 2> unzip_pairs(const UInt& a, const UInt& b) {
    std::array<UInt, 2> result;
    const auto part = [&](int i) { return i < part_count ? a.part[i % part_count] : b.part[i % part_count]; };
    TESSERA_EACH_PART(k) {
        native::I even = part(2 * k), odd = part(2 * k + 1);
        native::unzip_pairs(even, odd);
        result[0].part[k] = even, result[1].part[k] = odd;
    }
    return result;
}
/// The inverse of unzip_pairs.
TESSERA_INLINE std::array<UInt, 2> zip_pairs(const UInt& even, const UInt& odd) {
    std::array<UInt, 2> result;
    TESSERA_EACH_PART(k) {
        native::I first = even.part[k], second = odd.part[k];
        native::zip_pairs(first, second);
        result[2 * k / part_count].part[2 * k % part_count] = first;
        result[(2 * k + 1) / part_count].part[(2 * k + 1) % part_count] = second;
    }
    return result;
}

/// The lanes of `even` and `odd` in turn.
TESSERA_INLINE std::array<UInt, 2> zip(const UInt& even, const UInt& odd) {
    const auto pairs = zip_pairs(even, odd);
    return {shuffle_quads<0, 2, 1, 3>(pairs[0]), shuffle_quads<0, 2, 1, 3>(pairs[1])};
}
/// The inverse of zip.
TESSERA_INLINE std::array<UInt, 2> unzip(const UInt& a, const UInt& b) {
    return unzip_pairs(shuffle_quads<0, 2, 1, 3>(a), shuffle_quads<0, 2, 1, 3>(b));
}

/// Lane i is the word at base + index[i] * Scale bytes. Scale is 1, 2, 4 or 8, and indices are below 2^31.
template <int Scale>
TESSERA_INLINE UInt gather(const void* base, const uint32_t* index) {
    TESSERA_RETURN_PARTS(UInt, native::gather<Scale>(base, index + k * native::width));
}
/// Like gather, with the word that follows each as the second element.
template <int Scale>
TESSERA_INLINE std::array<UInt, 2> gather_pairs(const void* base, const uint32_t* index) {
    std::array<UInt, 2> words;
    TESSERA_EACH_PART(k)
    native::gather_pairs<Scale>(base, index + k * native::width, words[0].part[k], words[1].part[k]);
    return words;
}
/// Lanes as an array for scalar code. The barrier makes that code load them, which is cheaper than the extractions
/// that the compiler would choose.
TESSERA_INLINE void spill(const auto& a, Register& memory) {
    a.store(&memory);
    asm("" : "+m"(memory));
}
TESSERA_INLINE Register spill(const auto& a) {
    Register memory;
    spill(a, memory);
    return memory;
}
/// Reads a table of 16 words at indices below 16.
TESSERA_INLINE UInt lookup(const Register& table, const UInt& index) {
    TESSERA_RETURN_PARTS(UInt, native::lookup(table.lane, index.part[k]));
}

/// Stores the lanes in `bits` side by side and returns the end. May write 16 words.
TESSERA_INLINE uint32_t* compress(uint32_t* to, const UInt& a, LaneBits bits) {
    TESSERA_EACH_PART(k) {
        const LaneBits own = (bits >> (k * native::width)) & ((1U << native::width) - 1);
        native::compress(to, a.part[k], own);
        to += std::popcount(own);
    }
    return to;
}

TESSERA_INLINE int32_t reduce_max(const Int& a) {
    native::I largest = a.part[0];
    TESSERA_EACH_PART(k) largest = k == 0 ? largest : native::max_signed(largest, a.part[k]);
    return native::reduce_max(largest);
}
TESSERA_INLINE int32_t reduce_min(const Int& a) { return ~reduce_max(~a); }

/// Calls visit(lane) for each lane in `bits`, lowest first.
TESSERA_INLINE void for_each_lane(LaneBits bits, auto visit) {
    for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}
/// The first `count` lanes, or all of them.
TESSERA_INLINE LaneBits first_lanes(size_t count) { return count >= lane_count ? all_lanes : (1U << count) - 1; }

}  // namespace tessera::inline TESSERA_TARGET

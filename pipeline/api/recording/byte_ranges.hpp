// Ranges of memory, by address. A recording keeps its buffers alive, so an address names one byte of one buffer.
#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

namespace tessera::detail {

struct ByteRange {
    uintptr_t begin = 0;
    uintptr_t end = 0;

    static ByteRange of(const void* data, size_t size) {
        return {reinterpret_cast<uintptr_t>(data), reinterpret_cast<uintptr_t>(data) + size};
    }
    static ByteRange of(std::span<const std::byte> bytes) { return of(bytes.data(), bytes.size()); }

    [[nodiscard]] bool empty() const { return begin >= end; }
    [[nodiscard]] ByteRange operator&(const ByteRange& other) const {
        return {std::max(begin, other.begin), std::min(end, other.end)};
    }
    /// The part between two offsets from the start.
    [[nodiscard]] ByteRange part(uint64_t from, uint64_t to) const {
        return {begin + std::min<uint64_t>(from, end - begin), begin + std::min<uint64_t>(to, end - begin)};
    }
    auto operator<=>(const ByteRange&) const = default;
};

/// Gives some bytes a value each.
template <class Value>
class RangeMap {
public:
    struct Piece {
        ByteRange bytes;
        Value value;
    };

    [[nodiscard]] std::optional<Piece> first_within(const ByteRange& range) const {
        const auto next = by_end_.upper_bound(range.begin);
        if (next == by_end_.end() || (next->second.bytes & range).empty()) return std::nullopt;
        return Piece{next->second.bytes & range, next->second.value};
    }

    /// Removes the values within `range` and returns them.
    std::vector<Piece> extract(const ByteRange& range) {
        std::vector<Piece> removed;
        while (const std::optional<Piece> inside = first_within(range)) {
            const ByteRange whole = by_end_.extract(by_end_.upper_bound(range.begin)).mapped().bytes;
            add({whole.begin, inside->bytes.begin}, inside->value);
            add({inside->bytes.end, whole.end}, inside->value);
            removed.push_back(*inside);
        }
        return removed;
    }

    void assign(const ByteRange& range, const Value& value) {
        extract(range);
        add(range, value);
    }

private:
    void add(const ByteRange& range, const Value& value) {
        if (!range.empty()) by_end_.emplace(range.end, Piece{range, value});
    }

    std::map<uintptr_t, Piece> by_end_;  ///< The pieces do not overlap.
};

}  // namespace tessera::detail

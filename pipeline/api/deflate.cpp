#include "pipeline/api/deflate.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace tessera::detail {

namespace {

static_assert(std::endian::native == std::endian::little);

constexpr size_t run_distance = 4;
constexpr size_t longest_run = 258;
constexpr size_t end_of_block = 256;
constexpr size_t symbol_count = 286;
/// One less than the format allows, so that four codes and seven spare bits fit in a word.
constexpr unsigned longest_code = 14;

using SymbolCounts = std::array<uint32_t, symbol_count>;
using CodeLengths = std::array<uint8_t, symbol_count>;

struct BitString {
    uint32_t bits = 0;  ///< The first is the lowest.
    uint32_t count = 0;
};
using Codes = std::array<BitString, symbol_count>;

/// It stores whole words, so it needs eight bytes of room past the end.
struct BitWriter {
    uint8_t* at;
    uint64_t bits;
    unsigned count;

    /// Up to 56 bits between flushes.
    void add(BitString string) {
        bits |= uint64_t{string.bits} << count;
        count += string.count;
    }
    void flush() {
        std::memcpy(at, &bits, sizeof bits);
        at += count / 8;
        bits >>= count & ~7U;
        count %= 8;
    }
    void put(BitString string) {
        add(string);
        flush();
    }
};

void find_runs(std::span<const uint8_t> bytes, std::vector<Deflater::Run>& runs) {
    const auto differences = [&](size_t at) {
        uint64_t here = 0;
        uint64_t before = 0;
        std::memcpy(&here, &bytes[at], 8);
        std::memcpy(&before, &bytes[at - run_distance], 8);
        return here ^ before;
    };
    runs.clear();
    for (size_t at = run_distance; at + 8 <= bytes.size();) {
        if (differences(at) != 0) {
            at += run_distance;
            continue;
        }
        const size_t limit = std::min(at + longest_run, bytes.size());
        size_t end = at + 8;
        while (end + 8 <= limit && differences(end) == 0) end += 8;
        while (end < limit && bytes[end] == bytes[end - run_distance]) ++end;
        runs.push_back({uint32_t(at), uint32_t(end - at)});
        at = end;
    }
}

/// A run's length as a symbol and the bits that follow it: RFC 1951, 3.2.5.
std::pair<size_t, BitString> length_symbol(uint32_t length) {
    if (length == longest_run) return {symbol_count - 1, {}};
    const uint32_t value = length - 3;
    const uint32_t extra = value < 8 ? 0 : uint32_t(std::bit_width(value)) - 3;
    return {end_of_block + 1 + 4 * extra + (value >> extra), {value & ((1U << extra) - 1), extra}};
}

/// Visits the block in order: literals in fours where it can and otherwise singly, and the runs' lengths.
void for_each_symbol(std::span<const uint8_t> bytes, std::span<const Deflater::Run> runs, auto four, auto one,
                     auto run) {
    const uint8_t* at = bytes.data();
    for (size_t i = 0;; ++i) {
        const uint8_t* const end = bytes.data() + (i < runs.size() ? runs[i].start : bytes.size());
        for (; end - at >= 4; at += 4) four(at[0], at[1], at[2], at[3]);
        for (; at != end; ++at) one(*at);
        if (i == runs.size()) return;
        run(runs[i].length);
        at += runs[i].length;
    }
}

SymbolCounts count_symbols(std::span<const uint8_t> bytes, std::span<const Deflater::Run> runs) {
    // With one table, equal neighbours would wait for each other's increments.
    std::array<SymbolCounts, 4> counts{};
    const auto four = [&](uint8_t a, uint8_t b, uint8_t c, uint8_t d) {
        ++counts[0][a];
        ++counts[1][b];
        ++counts[2][c];
        ++counts[3][d];
    };
    for_each_symbol(
        bytes, runs, four, [&](uint8_t byte) { ++counts[0][byte]; },
        [&](uint32_t length) { ++counts[0][length_symbol(length).first]; });
    for (size_t i = 0; i < symbol_count; ++i) counts[0][i] += counts[1][i] + counts[2][i] + counts[3][i];
    counts[0][end_of_block] = 1;
    return counts[0];
}

/// Huffman's algorithm. Leaves in order and the nodes as they are made are both sorted, so no heap is needed.
CodeLengths huffman_lengths(const SymbolCounts& counts) {
    struct TreeNode {
        uint64_t weight;
        size_t symbol = 0;
        size_t parent = 0;
        uint8_t depth = 0;
    };
    std::vector<TreeNode> nodes;
    for (size_t symbol = 0; symbol < symbol_count; ++symbol) {
        if (counts[symbol] > 0) nodes.push_back({counts[symbol], symbol});
    }
    std::ranges::stable_sort(nodes, {}, &TreeNode::weight);

    const size_t leaves = nodes.size();
    size_t next_leaf = 0;
    size_t next_branch = leaves;
    const auto take_lightest = [&] {
        const bool leaf =
            next_leaf < leaves && (next_branch == nodes.size() || nodes[next_leaf].weight <= nodes[next_branch].weight);
        TreeNode& node = nodes[leaf ? next_leaf++ : next_branch++];
        node.parent = nodes.size();
        return node.weight;
    };
    while (nodes.size() < 2 * leaves - 1) {
        const uint64_t first = take_lightest();
        nodes.push_back({first + take_lightest()});
    }

    CodeLengths lengths{};
    for (size_t i = nodes.size() - 1; i-- > 0;) {
        nodes[i].depth = nodes[nodes[i].parent].depth + 1;
        if (i < leaves) lengths[nodes[i].symbol] = nodes[i].depth;
    }
    return lengths;
}

/// Rare symbols count as ever commoner until no code is too long.
CodeLengths limited_lengths(SymbolCounts counts, size_t block_size) {
    for (auto least = uint32_t(block_size >> (longest_code + 1)) + 1;; least *= 2) {
        for (uint32_t& count : counts) count = count == 0 ? 0 : std::max(count, least);
        const CodeLengths lengths = huffman_lengths(counts);
        if (std::ranges::max(lengths) <= longest_code) return lengths;
    }
}

/// Codes go into the stream from their highest bit.
BitString reversed(uint32_t code, uint32_t length) {
    BitString string{0, length};
    for (uint32_t i = 0; i < length; ++i) string.bits |= ((code >> i) & 1) << (length - 1 - i);
    return string;
}

/// RFC 1951, 3.2.2.
Codes canonical_codes(const CodeLengths& lengths) {
    Codes codes{};
    uint32_t next = 0;
    for (uint32_t length = 1; length <= longest_code; ++length, next *= 2) {
        for (size_t symbol = 0; symbol < symbol_count; ++symbol) {
            if (lengths[symbol] == length) codes[symbol] = reversed(next++, length);
        }
    }
    return codes;
}

/// RFC 1951, 3.2.7. Every length is written in four bits. The distances 3 and 4 get the codes 0 and 1.
void write_block_header(BitWriter& writer, const CodeLengths& lengths, bool last) {
    constexpr uint32_t dynamic_block = 2;
    constexpr uint32_t length_alphabet = 19;
    constexpr uint32_t repeat_symbols = 3;  // They come first, and are not used.
    constexpr std::array<uint32_t, 4> distance_lengths{0, 0, 1, 1};
    writer.put({uint32_t(last) | dynamic_block << 1, 3});
    writer.put({symbol_count - 257, 5});
    writer.put({distance_lengths.size() - 1, 5});
    writer.put({length_alphabet - 4, 4});
    for (uint32_t i = 0; i < length_alphabet; ++i) writer.put({i < repeat_symbols ? 0U : 4U, 3});
    for (const uint32_t length : lengths) writer.put(reversed(length, 4));
    for (const uint32_t length : distance_lengths) writer.put(reversed(length, 4));
}

/// The writer is a copy, which the compiler can keep in registers.
BitWriter write_symbols(BitWriter writer, std::span<const uint8_t> bytes, std::span<const Deflater::Run> runs,
                        const Codes& codes) {
    const auto put_literals = [&](auto... literals) {
        (writer.add(codes[literals]), ...);
        writer.flush();
    };
    const auto run = [&](uint32_t length) {
        const auto [symbol, extra] = length_symbol(length);
        writer.add(codes[symbol]);
        writer.add(extra);
        writer.put({1, 1});
    };
    for_each_symbol(bytes, runs, put_literals, put_literals, run);
    writer.put(codes[end_of_block]);
    return writer;
}

}  // namespace

void Deflater::add_block(std::span<const uint8_t> bytes, bool last) {
    constexpr size_t room_for_headers = 256;
    checksum_ = libdeflate_adler32(checksum_, bytes.data(), bytes.size());
    find_runs(bytes, runs_);
    const CodeLengths lengths = limited_lengths(count_symbols(bytes, runs_), bytes.size());

    output_.resize(std::max(output_.size(), bytes.size() * longest_code / 8 + room_for_headers));
    BitWriter writer{output_.data(), spare_bits_, spare_count_};
    write_block_header(writer, lengths, last);
    writer = write_symbols(writer, bytes, runs_, canonical_codes(lengths));
    if (last) {
        writer.put({0, -writer.count % 8});
        for (const int shift : {24, 16, 8, 0}) writer.put({(checksum_ >> shift) & 255, 8});
    }
    output_size_ = size_t(writer.at - output_.data());
    spare_bits_ = writer.bits;
    spare_count_ = writer.count;
}

}  // namespace tessera::detail

// In these references in[16 * r + lane] is a lane of input register r, and i counts the output's words the same way.
#include <algorithm>
#include <cstring>

#include "tests/simd/checks.hpp"

namespace tessera::test {

TEST_CASE("lanes know their index, and move within quads") {
    check_packets("lane_index", [](Packet in, size_t i) { return in[i] + i; });
    check_packets("shuffle_quads",
                  [](Packet in, size_t i) { return in[(i & 12) + (i < 16 ? std::array{2, 0, 3, 1}[i % 4] : 3)]; });
    check_packets("transpose_quads", [](Packet in, size_t i) { return in[i % 4 * 16 + (i & 12) + i / 16]; });
    check_packets("first_lanes", [](Packet in, size_t i) { return i < in[0] % 40 ? i + 1 : 0; });
}

TEST_CASE("lanes and pairs of lanes zip and unzip") {
    check_packets("unzip(UInt)", [](Packet in, size_t i) { return in[i % 16 * 2 + i / 16]; });
    check_packets("zip(UInt)", [](Packet in, size_t i) { return in[i % 2 * 16 + i / 2]; });
    check_packets("unzip_pairs(UInt)", [](Packet in, size_t i) { return in[i % 16 / 2 * 4 + i / 16 * 2 + i % 2]; });
    check_packets("zip_pairs(UInt)", [](Packet in, size_t i) { return in[i / 2 % 2 * 16 + i / 4 * 2 + i % 2]; });
}

TEST_CASE("quads, records and halves load from any word") {
    check_packets("repeat_quad", [](Packet in, size_t i) { return in[5 + i % 4]; });
    check_packets("load_quads", [](Packet in, size_t i) { return in[in[64 + i / 4] % 61 + i % 4]; });
    check_packets("load_records", [](Packet in, size_t i) { return in[in[64 + i % 16] % 61 + i / 16]; });
    check_packets("load_halves", [](Packet in, size_t i) { return in[i < 8 ? 19 + i : 1 + i - 8]; });
}

TEST_CASE("stores write their own words and no others") {
    check_packets("store_records", [](Packet in, size_t i) { return in[i % 4 * 16 + 15 - i / 4]; });
    check_packets("stream", [](Packet in, size_t i) { return in[i < 4 ? i + 5 : i < 16 ? i : i + 16]; });
    check_packets("store_halves", [](Packet in, size_t i) {
        if (i >= 19 && i < 27) return in[32 + i - 19];
        return i >= 1 && i < 9 ? in[40 + i - 1] : in[i];
    });
}

TEST_CASE("quads that share an address merge in order") {
    check_packets("merge_quads", [](Packet in, size_t i) {
        uint32_t word = in[i];
        for (size_t lane = i % 4; lane < 16; lane += 4) {
            if ((in[16 + lane / 4] & 12) == (i & 12) && in[32 + lane] % 2 == 1) word = in[48 + lane];
        }
        return word;
    });
}

TEST_CASE("gathers read words and pairs at every scale") {
    for (const size_t scale : {1, 2, 4, 8}) {
        check_packets("gather<" + std::to_string(scale) + ">", [&](Packet in, size_t i) {
            uint32_t word = 0;
            std::memcpy(&word, &std::as_bytes(in)[in[64 + i % 16] % 16 * scale + (i < 32 ? 0 : 4)], sizeof word);
            return word;
        });
    }
    check_packets("lookup", [](Packet in, size_t i) { return in[in[16 + i] % 16]; });
}

TEST_CASE("compress keeps the chosen lanes in order, and writes at most 16 words") {
    check_packets("compress", [](Packet in, size_t i) -> uint32_t {
        size_t kept = 0;
        for (size_t lane = 0; lane < 16; ++lane) {
            if (in[16 + lane] % 2 == 1 && kept++ == i) return in[lane];
        }
        return i < 16 ? 0 : 7;
    });
}

TEST_CASE("reductions find the signed extremes") {
    check_packets("reduce", [](Packet in, size_t i) {
        const auto extremes = std::ranges::minmax(in, {}, [](uint32_t word) { return int32_t(word); });
        return i < 16 ? extremes.min : extremes.max;
    });
}

}  // namespace tessera::test

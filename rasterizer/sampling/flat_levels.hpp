// The first step of flat.hpp: the levels that each packet reads.
#pragma once

#include "rasterizer/sampling/flat.hpp"
#include "rasterizer/sampling/levels.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

struct FlatReads {
    Reads reads[most_packets];
    alignas(Register) uint32_t level[most_packets + lane_count];  ///< Of each packet's first lane.
    Filters filters{};
    PacketBits one_level = 0;  ///< Those whose lanes all have the same level.

    /// For `packets` that all have this choice. It leaves their `lod` and `level`.
    TESSERA_INLINE void note(PacketBits packets, const LevelChoice& choice) {
        filters.nearest |= choice.linear == 0 ? packets : 0;
        filters.linear |= choice.linear == all_lanes ? packets : 0;
        filters.two_levels |= choice.reads_next_level ? packets : 0;
        one_level |= all((choice.lod >> fraction_bits) == (choice.lod[0] >> fraction_bits)) ? packets : 0;
    }
    TESSERA_INLINE void set(size_t p, const LevelChoice& choice) {
        note(1U << p, choice);
        reads[p].lod = choice.lod;
        level[p] = uint32_t(choice.lod[0] >> fraction_bits);
    }
    TESSERA_INLINE void set_all(size_t count, const LevelChoice& choice) {
        note(first_lanes(count), choice);
        for (size_t p = 0; p < count; ++p) reads[p].lod = choice.lod;
        Int(choice.lod[0] >> fraction_bits).store(level);
    }
    [[nodiscard]] TESSERA_INLINE LevelChoice choice(size_t p) const {
        const auto has = [&](PacketBits packets) { return ((packets >> p) & 1) != 0; };
        return {has(one_level & ~filters.two_levels) ? Int(level[p] << fraction_bits) : reads[p].lod,
                has(filters.linear) ? all_lanes : 0, has(filters.two_levels)};
    }
};

/// For the first four of `count` packets. Lane i of each quad is that quad's in packet i, or in the last.
TESSERA_INLINE Float lod_of_four_packets(const Lookup& lookup, const Register* coords, size_t stride, size_t count) {
    std::array<UInt, 4> corners[2];
    TESSERA_EACH_COMPONENT(i, 4) {
        TESSERA_EACH_COMPONENT(axis, 2) corners[axis][i] = UInt::load(coords + axis);
        coords += size_t(i) + 1 < count ? stride : 0;
    }
    TESSERA_EACH_COMPONENT(axis, 2) transpose_quads(corners[axis]);
    const auto squared_side = [&](int corner) {
        return squared_texels(lookup, [&](int axis) {
            if (axis > 1) __builtin_unreachable();  // A flat image is no cube or volume.
            return Float::from_bits(corners[axis][corner]) - Float::from_bits(corners[axis][0]);
        });
    };
    return lod_of_squared(max(squared_side(1), squared_side(2)), bias_of(lookup));
}

/// Of those four packets, the ones that have some of these lanes.
TESSERA_INLINE PacketBits packets_with(LaneBits lanes) {
    lanes |= lanes >> 8;
    return (lanes | lanes >> 4) & 0xF;
}

/// The lanes of a quad have one level, so one packet's arithmetic serves four.
[[gnu::flatten, gnu::noinline]] inline void choose_levels_by_quad(const Flat& flat, FlatReads& __restrict all) {
    const Lookup lookup = flat.lookup(flat.request);
    const LevelChooser chooser(lookup, true);
    for (size_t first = 0; first < flat.count; first += 4) {
        const LevelChoice four = chooser.choose(
            lod_of_four_packets(lookup, flat.packet(first).coords, flat.request.stride, flat.count - first));
        const Int level = four.lod >> fraction_bits;
        level.store(all.level + first);
        all.one_level |= (packets_with((level == Int(repeat_quad(all.level + first))).bits() ^ all_lanes) ^ 0xF)
                         << first;
        all.filters.nearest |= (packets_with(four.linear) ^ 0xF) << first;
        all.filters.linear |= (packets_with(four.linear ^ all_lanes) ^ 0xF) << first;
        all.filters.two_levels |= packets_with(((four.lod & (fraction_steps - 1)) > 0).bits()) << first;
        TESSERA_EACH_COMPONENT(i, 4) all.reads[first + i].lod = Int(spread(UInt(four.lod), i));
    }
}

[[gnu::flatten, gnu::noinline]] inline void choose_levels_by_lane(const Flat& flat, FlatReads& __restrict all) {
    const LevelChooser chooser(flat.lookup(flat.request), true);
    const auto choice = [&](size_t p) { return chooser.choose(biased_lod(flat.lookup(flat.packet(p)), nullptr)); };
    if (flat.request.op != SampleOp::Implicit) return all.set_all(flat.count, choice(0));
    for (size_t p = 0; p < flat.count; ++p) all.set(p, choice(p));
}

TESSERA_INLINE void choose_levels(const Flat& flat, FlatReads& all) {
    if (flat.image.levels == 1 && flat.sampler.min_filter == flat.sampler.mag_filter) {
        Int(0).store(all.level);
        (flat.sampler.mag_filter == Filter::Linear ? all.filters.linear : all.filters.nearest) = all.one_level =
            flat.packets();
    } else if (flat.count > 1 && flat.request.op == SampleOp::Implicit && flat.request.lod == nullptr) {
        choose_levels_by_quad(flat, all);
    } else {
        choose_levels_by_lane(flat, all);
    }
}

}  // namespace tessera::inline TESSERA_TARGET::sampling

#include "pipeline/spirv/translate/runtime.hpp"

#include <algorithm>
#include <atomic>
#include <tessera/simd/dispatch.hpp>

#include "rasterizer/texel.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

using translator::Atomic;
using translator::Exchange;
using translator::Fiber;
using translator::Manner;

TESSERA_INLINE bool is_one_row(const Register& offsets, LaneBits lanes) {
    return lanes == all_lanes && all(UInt::load(&offsets) == UInt::lane_index() + offsets.lane[0]);
}

TESSERA_INLINE void read_all_lanes(const uint32_t* base, uint32_t count, Exchange& exchange) {
    const uint32_t* const offsets = exchange.offsets.lane;
    uint32_t word = 0;
    for (; word + 4 <= count; word += 4) {
        const auto four = load_records([&](int lane) { return base + word + offsets[lane]; });
        TESSERA_EACH_COMPONENT(i, 4) four[i].store(&exchange.values[word + i]);
    }
    for (; word < count; ++word) gather<4>(base + word, offsets).store(&exchange.values[word]);
}

[[gnu::flatten]] void read_words(const uint32_t* base, LaneBits lanes, uint32_t count, Exchange& exchange) {
    if (count == 1 && is_one_row(exchange.offsets, lanes)) {
        return UInt::load(base + exchange.offsets.lane[0]).store(exchange.values);
    }
    if (lanes == all_lanes) return read_all_lanes(base, count, exchange);
    for (uint32_t word = 0; word < count; ++word) {
        exchange.values[word] = {};
        for_each_lane(lanes,
                      [&](int lane) { exchange.values[word].lane[lane] = base[exchange.offsets.lane[lane] + word]; });
    }
}

[[gnu::flatten]] void write_words(uint32_t* base, LaneBits lanes, uint32_t count, const Exchange& exchange) {
    if (count == 1 && is_one_row(exchange.offsets, lanes)) {
        return UInt::load(exchange.values).store(base + exchange.offsets.lane[0]);
    }
    for_each_lane(lanes, [&](int lane) {
        uint32_t* const to = base + exchange.offsets.lane[lane];
        for (uint32_t word = 0; word < count; ++word) to[word] = exchange.values[word].lane[lane];
    });
}

[[gnu::flatten]] void read_registers(const Register* base, LaneBits /*lanes*/, uint32_t count, Exchange& exchange) {
    const UInt offsets = UInt::load(&exchange.offsets);
    const bool alike = all(offsets == exchange.offsets.lane[0]);
    const Register words = spill(offsets * lane_count + UInt::lane_index());
    for (uint32_t i = 0; i < count; ++i) {
        (alike ? UInt::load(base + exchange.offsets.lane[0] + i) : gather<4>(base + i, words.lane))
            .store(&exchange.values[i]);
    }
}

[[gnu::flatten]] void copy_registers(Register* to, LaneBits lanes, uint32_t count, const Register* from) {
    const Bool chosen = Bool::from_bits(lanes);
    for (uint32_t i = 0; i < count; ++i) select(chosen, UInt::load(from + i), UInt::load(to + i)).store(to + i);
}

/// Whole registers are written, one offset at a time, since a later load of one would wait for smaller stores.
[[gnu::flatten]] void write_registers(Register* base, LaneBits lanes, uint32_t count, const Exchange& exchange) {
    while (lanes != 0) {
        const uint32_t offset = exchange.offsets.lane[std::countr_zero(lanes)];
        const LaneBits alike = lanes & (UInt::load(&exchange.offsets) == offset).bits();
        copy_registers(base + offset, alike, count, exchange.values);
        lanes ^= alike;
    }
}

uint32_t combine(Atomic op, uint32_t held, uint32_t value, uint32_t comparand) {
    switch (op) {
        case Atomic::Add: return held + value;
        case Atomic::And: return held & value;
        case Atomic::Or: return held | value;
        case Atomic::Xor: return held ^ value;
        case Atomic::MinSigned: return std::min(int32_t(held), int32_t(value));
        case Atomic::MinUnsigned: return std::min(held, value);
        case Atomic::MaxSigned: return std::max(int32_t(held), int32_t(value));
        case Atomic::MaxUnsigned: return std::max(held, value);
        case Atomic::Exchange: break;
        case Atomic::CompareExchange: return held == comparand ? value : held;
    }
    return value;
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is written through an atomic_ref
void change_words(uint32_t* base, LaneBits lanes, Atomic op, Exchange& exchange) {
    Register before{};
    for_each_lane(lanes, [&](int lane) {
        const std::atomic_ref word(base[exchange.offsets.lane[lane]]);
        uint32_t& held = before.lane[lane] = word.load();
        while (!word.compare_exchange_weak(
            held, combine(op, held, exchange.values[0].lane[lane], exchange.values[1].lane[lane]))) {
        }
    });
    exchange.values[0] = before;
}

TESSERA_INLINE SampleRequest request_of(const Fiber& fiber) {
    const Manner& manner = fiber.manner;
    return {manner.op,
            manner.component,
            manner.offset,
            fiber.coords,
            manner.has(Manner::Layered) ? &fiber.layer : nullptr,
            manner.lod != Manner::NoLod ? &fiber.lod : nullptr,
            fiber.ddx,
            fiber.ddy,
            manner.has(Manner::Compares) ? &fiber.reference : nullptr};
}

void write_texels(const Fiber& fiber, LaneBits lanes, const Exchange& exchange) {
    fiber.image->write(*fiber.image, request_of(fiber), exchange.values, lanes);
}

void change_texels(const Fiber& fiber, LaneBits lanes, Atomic op, Exchange& exchange) {
    const SampledImage& image = *fiber.image;
    lanes &= image.locate(image, request_of(fiber), exchange.offsets);
    change_words(reinterpret_cast<uint32_t*>(const_cast<std::byte*>(image.texels)), lanes, op, exchange);
}

/// Calls visit(codec) for one of the formats that GLSL packs.
TESSERA_INLINE void with_codec(uint32_t format, auto visit) {
    switch (Format(format)) {
        case Format::Rgba8Unorm: return visit(FixedCodec<Format::Rgba8Unorm>());
        case Format::Rgba8Snorm: return visit(FixedCodec<Format::Rgba8Snorm>());
        case Format::Rg16Unorm: return visit(FixedCodec<Format::Rg16Unorm>());
        case Format::Rg16Snorm: return visit(FixedCodec<Format::Rg16Snorm>());
        default: return visit(FixedCodec<Format::Rg16Float>());
    }
}

[[gnu::flatten]] void pack_word(uint32_t format, Exchange& exchange) {
    with_codec(format, [&](auto codec) {
        codec.pack(*reinterpret_cast<const Vec4*>(exchange.values))[0].store(exchange.values);
    });
}

[[gnu::flatten]] void unpack_word(uint32_t format, Exchange& exchange) {
    with_codec(format, [&](auto codec) {
        *reinterpret_cast<Vec4*>(exchange.values) = codec.unpack({UInt::load(exchange.values), 0, 0, 0});
    });
}

TESSERA_INLINE Float operand(const Exchange& exchange, int i) { return Float::load(&exchange.values[i]); }
void fused(Exchange& e) { fma(operand(e, 0), operand(e, 1), operand(e, 2)).store(e.values); }
void floored(Exchange& e) { floor(operand(e, 0)).store(e.values); }
void rounded(Exchange& e) { round(operand(e, 0)).store(e.values); }

/// The packets of one request share their levels and gradients.
TESSERA_INLINE bool can_join(const Fiber& first, const Fiber& next) {
    const Manner& manner = first.manner;
    return next.resume == first.resume && next.image == first.image && next.sampler == first.sampler &&
           manner.op != SampleOp::Gradient &&
           (manner.lod == Manner::NoLod || (manner.lod == Manner::UniformLod && next.uniform_lod == first.uniform_lod));
}

/// For `count` fibers from this one on.
TESSERA_INLINE void look_up(Fiber& fiber, uint32_t frame_bytes, uint32_t count, Vec4* results) {
    static constexpr SamplerState unused{};
    if (fiber.manner.lod == Manner::UniformLod) UInt(fiber.uniform_lod).store(&fiber.lod);
    SampleRequest request = request_of(fiber);
    request.packets = fiber.manner.has(Manner::OnePlace) ? 1 : count;
    request.stride = frame_bytes / sizeof(Register);
    request.own_references = true;
    fiber.image->sample(*fiber.image, fiber.sampler != nullptr ? *fiber.sampler : unused, request,
                        reinterpret_cast<Register*>(results));
    for (uint32_t i = request.packets; i < count; ++i) results[i] = results[0];
}

// NOLINTNEXTLINE(readability-non-const-parameter): fibers are written through it
[[gnu::flatten]] uint32_t serve(std::byte* frames, uint32_t frame_bytes, uint32_t count, Register* results) {
    const auto fiber = [&](size_t i) -> Fiber& { return *reinterpret_cast<Fiber*>(frames + i * frame_bytes); };
    bool served = false;
    for (uint32_t first = 0, end = 1; first < count; first = end++) {
        Fiber& own = fiber(first);
        if (own.resume <= 0) continue;
        while (end < count && can_join(own, fiber(end))) ++end;
        look_up(own, frame_bytes, end - first, reinterpret_cast<Vec4*>(results) + first);
        served = true;
    }
    if (served) return 1;
    for (uint32_t i = 0; i < count; ++i) {
        if (fiber(i).resume != Fiber::finished) fiber(i).resume = -fiber(i).resume, served = true;
    }
    return served ? 1 : 0;
}

}  // namespace

extern "C" constexpr translator::Runtime TESSERA_FOR_THIS_TARGET(tessera_shader_runtime){
    read_words,    write_words, read_registers, write_registers, copy_registers, change_words, write_texels,
    change_texels, pack_word,   unpack_word,    fused,           floored,        rounded,      serve};

}  // namespace tessera::inline TESSERA_TARGET

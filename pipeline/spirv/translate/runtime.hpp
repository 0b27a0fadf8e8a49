// What compiled shaders call: the library's kernels, for work that would be long or slow as code of their own.
#pragma once

#include <tessera/core/sampling.hpp>

namespace tessera::translator {

enum class Atomic : uint32_t {
    Add,
    And,
    Or,
    Xor,
    MinSigned,
    MinUnsigned,
    MaxSigned,
    MaxUnsigned,
    Exchange,
    CompareExchange
};

/// A SampleRequest without its pointers.
struct alignas(uint64_t) Manner {
    /// OnePlace is for coordinates that are the same throughout the batch.
    enum Flag : uint8_t { Layered = 1, Compares = 2, OnePlace = 4 };
    enum Lod : uint8_t { NoLod, UniformLod, LodInLanes };

    SampleOp op = SampleOp::Level;
    uint8_t component = 0;
    std::array<int8_t, 3> offset{};
    Lod lod = NoLod;
    uint16_t flags = 0;

    [[nodiscard]] bool has(Flag flag) const { return (flags & flag) != 0; }
};

/// The start of a fiber's frame. See fibers.hpp.
struct Fiber {
    static constexpr int32_t finished = INT32_MIN;

    /// Where it goes on. A positive place waits for the lookup below; at a barrier, it is negated.
    int32_t resume;
    uint32_t uniform_lod;
    Manner manner;
    const SampledImage* image;
    const SamplerState* sampler;
    LaneBits wanted;  ///< The lanes that a loop has to wait for.

    Register coords[3], layer, reference, lod, ddx[3], ddy[3];
};

/// Operands and results of the calls that do not wait.
struct Exchange {
    static constexpr uint32_t most_words = 16;

    Register offsets;  ///< In words.
    Register values[most_words];
};

struct Runtime {
    /// Moves `count` words for each of `lanes`, in their order. The others read zeros.
    void (*read)(const uint32_t* base, LaneBits lanes, uint32_t count, Exchange& exchange);
    void (*write)(uint32_t* base, LaneBits lanes, uint32_t count, const Exchange& exchange);
    /// The same where each word is a register, of which a lane has only its own part. Offsets count registers, and all
    /// are in range.
    void (*read_registers)(const Register* base, LaneBits lanes, uint32_t count, Exchange& exchange);
    void (*write_registers)(Register* base, LaneBits lanes, uint32_t count, const Exchange& exchange);
    void (*copy_registers)(Register* to, LaneBits lanes, uint32_t count, const Register* from);
    /// Takes the value and then the comparand, and leaves what the word held, or 0 in the other lanes.
    void (*atomic)(uint32_t* base, LaneBits lanes, Atomic op, Exchange& exchange);
    /// The same on the texels that the fiber's lookup names.
    void (*write_texels)(const Fiber& fiber, LaneBits lanes, const Exchange& exchange);
    void (*atomic_on_texels)(const Fiber& fiber, LaneBits lanes, Atomic op, Exchange& exchange);
    /// Between four values and one word of the Format.
    void (*pack)(uint32_t format, Exchange& exchange);
    void (*unpack)(uint32_t format, Exchange& exchange);
    /// On the first values, for the instruction set that lacks them.
    void (*fma)(Exchange& exchange);
    void (*floor)(Exchange& exchange);
    void (*round)(Exchange& exchange);
    /// Makes the lookups that fibers wait for, into four registers for each fiber, or else opens their barrier. Returns
    /// 0 if all have finished.
    uint32_t (*serve)(std::byte* frames, uint32_t frame_bytes, uint32_t count, Register* results);
};

/// The symbol of the Runtime for the instruction set that the code is for.
inline constexpr const char* runtime_symbol = "tessera_shader_runtime";
/// The symbol of a function that takes a number of registers, and returns that many for this thread's use.
inline constexpr const char* scratch_symbol = "tessera_shader_scratch";

}  // namespace tessera::translator

// A shader samples one packet at a time, but samplers are fastest on several. Most lookups take their place straight
// from the shader's inputs, so those of the next packets can be guessed and made together. The shader checks each
// guess before it uses the result, so a wrong one costs only time.
#pragma once

#include <tessera/core/sampling.hpp>

namespace tessera {

/// The packet that a shader is running on, and those of its batch that follow.
struct PacketsAhead {
    const Register* inputs;
    uint32_t input_registers;
    uint32_t count;
};

/// The lookups in one 2D texture or array, during one call of a shader.
// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): a call is too short to clear all this
class LookAhead {
public:
    struct Manner {
        const SamplerState* sampler;
        uint32_t level;  ///< A float's bits, or `implicit`.

        bool operator==(const Manner&) const = default;
    };
    /// The level follows from derivatives. Adding 0 to a level makes sure that it is not this -0.
    static constexpr uint32_t implicit = 0x80000000;
    struct Guess {
        const Register* coords;
        const Register* layer;
    };

    [[nodiscard, gnu::always_inline]] bool covers(const Manner& manner, const PacketsAhead& now) const {
        return now.count > uncovered_ && manner == manner_;
    }
    // For a packet that is covered: where it was sampled, and the four registers that this gave.
    [[nodiscard, gnu::always_inline]] Guess guess(const PacketsAhead& now) const {
        const size_t registers = index_of(now) * now.input_registers;
        return {first_.coords + registers, first_.layer + registers};
    }
    [[nodiscard, gnu::always_inline]] const Register* result(const PacketsAhead& now) const {
        return results_[index_of(now)];
    }

    /// Samples at `place`, which is two coordinates and perhaps a layer, and looks ahead unless it already has. The
    /// result lasts until the next call.
    const Register* sample(const SampledImage& image, Manner manner, const Register* place, bool layered,
                           const PacketsAhead& now);

private:
    static constexpr uint32_t reach = 8;

    [[nodiscard, gnu::always_inline]] size_t index_of(const PacketsAhead& now) const {
        return (first_count_ - now.count) & index_mask_;
    }
    uint32_t make_guess(const Register* place, bool layered, const PacketsAhead& now);

    uint32_t uncovered_ = ~0U;  ///< How many packets at the batch's end have no guess.
    uint32_t first_count_;      ///< The first covered packet's PacketsAhead::count.
    uint32_t index_mask_;       ///< Zero if all share the first one's guess.
    Manner manner_;
    Guess first_;
    Register kept_place_[3];
    Register results_[reach][4];
    Register unforeseen_result_[4];
};

}  // namespace tessera

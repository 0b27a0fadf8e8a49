// Draws cases with llvmpipe and with Tessera, and judges the results.
#pragma once

#include <functional>
#include <string>
#include <tessera/image.hpp>

#include "tests/differential/cases/cases.hpp"
#include "tests/differential/renderers.hpp"

namespace tessera::test {

/// A pixel is on an edge if llvmpipe's own picture changes there, by more than is allowed, when its viewports move
/// this part of a pixel. That finds the edges of primitives, of clipping, of crossing depths and of texels alike.
inline constexpr float nudge = 1.0F / 64;

/// At most this many pixels of a picture may differ, and all must be on edges.
inline constexpr size_t edge_pixel_cap = 12;

inline constexpr uint32_t seeds_per_trial = 48;

struct Verdict {
    uint32_t seed = 0;
    std::vector<Choice> choices{};
    std::string fault{};  ///< Empty if the two agree.
    bool drew = false;    ///< Whether llvmpipe's results depend on the draws.
    size_t pixels = 0;
    size_t edge_pixels = 0;
    size_t differing_pixels = 0;
};

/// Holds llvmpipe's results for a run of seeds.
class Trial {
public:
    Trial(Generator generator, uint32_t first_seed, uint32_t count);

    /// Writes both pictures of each failure as NAME-SEED-PICTURE-RENDERER.png.
    [[nodiscard]] std::vector<Verdict> judge(const bench::Backend& backend, const std::string& name) const;
    /// How many cases fail if Tessera alone gets a frame that `spoil` has changed.
    [[nodiscard]] size_t failures_after(const std::function<void(bench::Frame&)>& spoil) const;

private:
    struct ExpectedPicture {
        Image image;
        std::vector<bool> on_edge;
    };
    struct Expected {
        Case description;
        std::vector<ExpectedPicture> pictures{};
        std::vector<bench::Bytes> buffers{};
        bool drew = false;
    };

    [[nodiscard]] std::vector<Verdict> judge(const bench::Backend& backend, const bench::Frame& frame,
                                             const std::string& name) const;

    uint32_t first_seed_;
    bench::Frame frame_;
    std::vector<Expected> expected_;
};

}  // namespace tessera::test

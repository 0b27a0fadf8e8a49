// Copies between images that change the texels on the way. They convert as sampling and drawing do.
// Each does nothing unless both regions lie in their images.
#pragma once

#include "pipeline/executor/executor.hpp"
#include "pipeline/executor/transfer/image_memory.hpp"

namespace tessera::executor {

/// Stretches one region over another. They do not overlap, and are not multisampled; only `from` can be compressed.
/// The linear filter reads around `from` too, up to the edges of its level.
struct Blit {
    ImageRegion from;
    ImageRegion to;
    std::array<bool, 3> mirrored{};
    Filter filter = Filter::Nearest;
    Aspect aspect = Aspect::All;  ///< Depth and stencil need one format, and are never filtered.
};

void blit_image(Executor& executor, const Kernels& kernels, const Blit& blit);

/// The regions have one size and one format.
void resolve_image(Executor& executor, const ImageRegion& from, const ImageRegion& to);

}  // namespace tessera::executor

// Keeps the copy that samplers read of a compressed image up to date.
#pragma once

#include "pipeline/executor/transfer/image_memory.hpp"
#include "pipeline/executor/workers.hpp"

namespace tessera::executor {

/// Call it once the region's blocks have been written. It starts on a block, and ends on one or at the level's edge.
/// It does nothing to an image that is not compressed.
void decode_blocks(Workers& workers, const ImageRegion& region);

/// The same for a whole image whose memory is all zeros, which some formats decode to an opaque black.
void decode_zeros(const ImageMemory& image);

}  // namespace tessera::executor

#pragma once

#include "pipeline/executor/kernels.hpp"
#include "pipeline/executor/transfer/image_memory.hpp"
#include "pipeline/executor/workers.hpp"

namespace tessera::executor {

/// Fills each level after the first with the area average of the one before, in linear light.
void generate_mipmaps(Workers& workers, const Kernels& kernels, const ImageMemory& image);

}  // namespace tessera::executor

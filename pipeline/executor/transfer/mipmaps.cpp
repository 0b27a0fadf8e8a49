#include "pipeline/executor/transfer/mipmaps.hpp"

#include <algorithm>
#include <array>

namespace tessera::executor {

namespace {

constexpr uint32_t texels_per_task = 16384;

/// The slices of the larger level that one slice of the smaller overlaps. Halving an odd depth makes that three.
struct Sources {
    std::array<Surface, 3> surfaces{};
    std::array<float, 3> weights{};
    size_t count = 0;
};

Sources sources_of(const ImageMemory& image, uint32_t level, uint32_t layer) {
    // On a scale where the whole depth is larger * smaller, both levels' slices end on whole numbers.
    const uint64_t larger = image.layout.layers_at(level - 1);
    const uint64_t smaller = image.layout.layers_at(level);
    const uint64_t begin = layer * larger;
    const uint64_t end = begin + larger;
    Sources sources;
    for (uint64_t slice = begin / smaller; slice * smaller < end; ++slice) {
        const uint64_t overlap = std::min(end, (slice + 1) * smaller) - std::max(begin, slice * smaller);
        sources.surfaces[sources.count] = image.surface(level - 1, uint32_t(slice), image.layout.format);
        sources.weights[sources.count++] = float(overlap) / float(larger);
    }
    return sources;
}

void generate_level(Workers& workers, const Kernels& kernels, const ImageMemory& image, uint32_t level) {
    const uint32_t height = image.layout.height_at(level);
    const uint32_t band_rows = std::max(texels_per_task / image.layout.width_at(level), 1U);
    const uint32_t bands = (height + band_rows - 1) / band_rows;
    workers.for_each(size_t{bands} * image.layout.layers_at(level), [&](size_t task, unsigned /*worker*/) {
        const auto layer = uint32_t(task / bands);
        const auto first_row = uint32_t(task % bands) * band_rows;
        const Sources from = sources_of(image, level, layer);
        kernels.downsample(std::span(from.surfaces).first(from.count), std::span(from.weights).first(from.count),
                           image.surface(level, layer, image.layout.format), first_row,
                           std::min(band_rows, height - first_row));
    });
}

}  // namespace

void generate_mipmaps(Workers& workers, const Kernels& kernels, const ImageMemory& image) {
    for (uint32_t level = 1; level < image.layout.levels; ++level) generate_level(workers, kernels, image, level);
}

}  // namespace tessera::executor

#include "pipeline/executor/transfer/blit.hpp"

#include <bit>
#include <tessera/simd/float_environment.hpp>
#include <vector>

namespace tessera::executor {

namespace {

/// Enough to outweigh waking a thread.
constexpr uint32_t blit_texels_per_task = 16384;

/// Where the centres of the destination's texels lie in the source, along one axis. It counts in whole numbers, so a
/// centre that falls between two texels goes the same way at any size.
class BlitAxis {
public:
    BlitAxis(const Blit& blit, size_t axis)
        : origin_(blit.from.origin[axis]),
          from_(blit.from.size[axis]),
          to_(blit.to.size[axis]),
          mirrored_(blit.mirrored[axis]) {}

    /// For texel `i` of the destination's region.
    [[nodiscard]] uint32_t nearest(uint32_t i) const { return uint32_t(steps(i) / (2 * to_)); }
    /// The same as a part of the source's whole `size`.
    [[nodiscard]] float coordinate(uint32_t i, uint32_t size) const {
        return float(double(steps(i)) / double(2 * to_ * size));
    }
    [[nodiscard]] bool is_plain() const { return from_ == to_ && !mirrored_; }
    [[nodiscard]] bool halves() const { return from_ == 2 * to_ && !mirrored_; }

private:
    /// A texel of the source has 2 * to_ of them.
    [[nodiscard]] uint64_t steps(uint64_t i) const {
        return 2 * to_ * origin_ + (2 * (mirrored_ ? to_ - 1 - i : i) + 1) * from_;
    }

    uint64_t origin_, from_, to_;
    bool mirrored_;
};

/// The texels of one of the region's slices, as a surface of their own.
Surface slice_of(const ImageRegion& region, uint32_t slice) {
    const ImageMemory image = region.image->decoded();
    Surface surface = image.surface(region.level, region.origin[2] + slice, image.layout.format);
    surface.pixels = surface.at(region.origin[0], region.origin[1]);
    surface.width = region.size[0];
    surface.height = region.size[1];
    return surface;
}

Surface row_of(const Surface& surface, uint32_t y, uint32_t first_column = 0) {
    return {surface.at(first_column, y), surface.format, surface.width - first_column, 1};
}

/// value(x) for each column of the destination, and the last one's in the lanes beyond.
std::vector<Register> tabulate_columns(uint32_t width, const auto& value) {
    std::vector<Register> columns((width + lane_count - 1) / lane_count);
    for (uint32_t x = 0; x < columns.size() * lane_count; ++x) {
        columns[x / lane_count].lane[x % lane_count] = std::bit_cast<uint32_t>(value(std::min(x, width - 1)));
    }
    return columns;
}

class Blitter {
public:
    Blitter(Workers& workers, const Kernels& kernels, const Blit& blit)
        : workers_(workers), kernels_(kernels), blit_(blit), from_(blit.from.image->decoded()) {}

    void run() const {
        const FormatInfo& format = format_info(from_.layout.format);
        const bool scaled = blit_.from.size != blit_.to.size;
        if (!scaled || blit_.filter == Filter::Nearest || format.depth || format.scalar_type() != ScalarType::Float) {
            return pick();
        }
        // Halving is what makes a mip chain, and the kernel for that is the quicker one for texels of four bytes.
        const bool halves = x_.halves() && y_.halves() && z_.is_plain();
        if (halves && format.format == blit_.to.image->layout.format && format.channels[3].bits == 8 &&
            format.encoding != Encoding::Snorm) {
            return halve();
        }
        filter();
    }

private:
    /// Calls fill(slice, its surface, first row, end row) for bands of the destination, in parallel.
    void for_each_band(const auto& fill) const {
        const auto [width, height, slices] = blit_.to.size;
        const uint32_t rows = std::max(blit_texels_per_task / width, 1U), bands = (height + rows - 1) / rows;
        workers_.for_each(size_t{bands} * slices, [&, end = height](size_t task, unsigned /*worker*/) {
            const auto slice = uint32_t(task / bands), first = uint32_t(task % bands) * rows;
            fill(slice, slice_of(blit_.to, slice), first, std::min(first + rows, end));
        });
    }

    void pick() const {
        const bool plain = x_.is_plain();
        const auto columns = tabulate_columns(plain ? 0 : blit_.to.size[0], [&](uint32_t x) { return x_.nearest(x); });
        for_each_band([&](uint32_t slice, const Surface& to, uint32_t first, uint32_t end) {
            const Surface from = from_.surface(blit_.from.level, z_.nearest(slice), from_.layout.format);
            for (uint32_t y = first; y < end; ++y) {
                kernels_.pick_row(row_of(from, y_.nearest(y), plain ? blit_.from.origin[0] : 0),
                                  plain ? nullptr : columns.data(), row_of(to, y), blit_.aspect);
            }
        });
    }

    void halve() const {
        for_each_band([&](uint32_t slice, const Surface& to, uint32_t first, uint32_t end) {
            kernels_.downsample(std::array{slice_of(blit_.from, slice)}, std::array{1.0F}, to, first, end - first);
        });
    }

    void filter() const {
        const ImageLayout& layout = from_.layout;
        const uint32_t level = blit_.from.level;
        const auto columns =
            tabulate_columns(blit_.to.size[0], [&](uint32_t x) { return x_.coordinate(x, layout.width_at(level)); });
        for_each_band([&](uint32_t slice, const Surface& to, uint32_t first, uint32_t end) {
            const SampledImage from =
                from_.sampled({.first_level = level, .first_layer = z_.nearest(slice)}, layout.format,
                              layout.volume ? ViewDimension::D3 : ViewDimension::D2, kernels_);
            const float w = z_.coordinate(slice, layout.layers_at(level));
            for (uint32_t y = first; y < end; ++y) {
                kernels_.filter_row(from, columns.data(), y_.coordinate(y, from.height), w, row_of(to, y));
            }
        });
    }

    Workers& workers_;
    const Kernels& kernels_;
    const Blit& blit_;
    ImageMemory from_;
    BlitAxis x_{blit_, 0}, y_{blit_, 1}, z_{blit_, 2};
};

}  // namespace

void blit_image(Executor& executor, const Kernels& kernels, const Blit& blit) {
    if (!blit.from.has_texels() || !blit.to.has_texels() || format_info(blit.to.image->layout.format).compressed()) {
        return;
    }
    const DefaultFloatEnvironment rounding;
    Blitter(executor.workers(), kernels, blit).run();
}

void resolve_image(Executor& executor, const ImageRegion& from, const ImageRegion& to) {
    if (!from.has_texels() || !to.has_texels() || from.size != to.size) return;
    if (format_info(from.image->layout.format).bytes != format_info(to.image->layout.format).bytes) return;
    executor.render({.colors = {{.surface = slice_of(from, 0), .load = true, .resolve = slice_of(to, 0)}},
                     .samples = from.image->layout.samples,
                     .layers = from.size[2],
                     .area = {0, 0, from.size[0], from.size[1]},
                     .subpasses = {{}}});
}

}  // namespace tessera::executor

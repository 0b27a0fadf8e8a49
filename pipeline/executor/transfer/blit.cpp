#include "pipeline/executor/transfer/blit.hpp"

#include <bit>

#include "pipeline/executor/transfer/rectangle.hpp"

namespace tessera::executor {

namespace {

/// From a place in the destination to one in the source, both in texels, along one axis.
struct Stretching {
    float from = 0;
    float scale = 1;
    float to = 0;

    [[nodiscard]] float operator()(float place) const { return (place - to) * scale + from; }
};

Stretching stretching_of(const Blit& blit, size_t axis) {
    const auto start = float(blit.from.origin[axis]), size = float(blit.from.size[axis]);
    const float scale = size / float(blit.to.size[axis]);
    const bool mirrored = blit.mirrored[axis];
    return {mirrored ? start + size : start, mirrored ? -scale : scale, float(blit.to.origin[axis])};
}

/// What the pass of one slice reads.
struct BlitSource {
    SampledImage image{};
    SamplerState sampler;
    std::array<Stretching, 2> axes;
    float slice = 0;

    [[nodiscard]] bool filters() const { return sampler.mag_filter == Filter::Linear; }
};

/// Texels that are not filtered are fetched, which keeps every bit of them.
void find_coordinates(const BlitSource& source, const Register& places, Stretching stretching, uint32_t size,
                      Register& coordinates) {
    const auto lanes = std::bit_cast<std::array<float, lane_count>>(places);
    if (source.filters()) {
        const float step = 1 / float(size);
        for (int i = 0; i < lane_count; ++i) coordinates.lane[i] = std::bit_cast<uint32_t>(stretching(lanes[i]) * step);
    } else {
        const auto last = int32_t(size - 1);
        for (int i = 0; i < lane_count; ++i) coordinates.lane[i] = std::min(int32_t(stretching(lanes[i])), last);
    }
}

void paint_source(const ShaderBatch& batch) {
    constexpr size_t together = 8;
    const BlitSource& source = *static_cast<const BlitSource*>(batch.bindings[0].data);
    const SampledImage& image = source.image;
    const uint32_t slice = source.filters() ? std::bit_cast<uint32_t>(source.slice / float(image.slices))
                                            : std::min(uint32_t(source.slice), image.slices - 1);
    Register coordinates[together][3];
    for (size_t first = 0; first < batch.packets; first += together) {
        const size_t packets = std::min(together, batch.packets - first);
        for (size_t p = 0; p < packets; ++p) {
            const Register* const places = batch.inputs + 2 * (first + p);
            find_coordinates(source, places[0], source.axes[0], image.width, coordinates[p][0]);
            find_coordinates(source, places[1], source.axes[1], image.height, coordinates[p][1]);
            std::ranges::fill(coordinates[p][2].lane, slice);
        }
        const SampleRequest request{.op = source.filters() ? SampleOp::Level : SampleOp::Fetch,
                                    .coords = coordinates[0],
                                    .packets = uint32_t(packets),
                                    .stride = 3};
        image.sample(image, source.sampler, request, batch.outputs + 4 * first);
    }
}

/// Depth and stencil travel as integer colours, depth in red and stencil in green.
Format as_color(Format format) {
    if (!format_info(format).depth) return format;
    return format == Format::Depth16Unorm ? Format::R16Uint
           : format_info(format).stencil  ? Format::Rg32Uint
                                          : Format::R32Uint;
}

ColorWrite written_by(Aspect aspect) {
    return aspect == Aspect::All ? ColorWrite::All : aspect == Aspect::Depth ? ColorWrite::Red : ColorWrite::Green;
}

/// The surface whose first texel is the region's.
Surface corner_of(const ImageRegion& region) {
    Surface surface = region.image->surface(region.level, region.origin[2], region.image->layout.format);
    surface.pixels = surface.at(region.origin[0], region.origin[1]);
    return surface;
}

}  // namespace

void blit_image(Executor& executor, const Kernels& kernels, const Blit& blit) {
    if (std::ranges::min(blit.from.size) == 0 || std::ranges::min(blit.to.size) == 0) return;
    static const Program program = link_rectangle(paint_source, {{.semantic = Semantic::FragCoord, .components = 2}});
    const ImageMemory &from = *blit.from.image, &to = *blit.to.image;
    const Rect area{int32_t(blit.to.origin[0]), int32_t(blit.to.origin[1]), blit.to.size[0], blit.to.size[1]};
    DrawState state = rectangle_state(program, area);
    state.targets[0] = {.format = as_color(to.layout.format), .write_mask = written_by(blit.aspect)};

    const Filter filter = format_info(from.layout.format).depth ? Filter::Nearest : blit.filter;
    BlitSource source{.sampler = {.mag_filter = filter, .min_filter = filter},
                      .axes = {stretching_of(blit, 0), stretching_of(blit, 1)}};
    const Binding binding{&source, sizeof source};
    RenderPass pass{.area = area, .subpasses = {{.colors = {0}}}, .draws = {rectangle_draw(state, binding, 0, 1)}};
    for (uint32_t slice = blit.to.origin[2]; slice < blit.to.origin[2] + blit.to.size[2]; ++slice) {
        source.slice = stretching_of(blit, 2)(float(slice) + 0.5F);
        source.image = from.sampled({.first_level = blit.from.level, .first_layer = uint32_t(source.slice)},
                                    as_color(from.layout.format),
                                    from.layout.volume ? ViewDimension::D3 : ViewDimension::D2, kernels);
        pass.colors = {{.surface = to.surface(blit.to.level, slice, state.targets[0].format),
                        .load = format_info(to.layout.format).stencil && blit.aspect != Aspect::All,
                        .store = true}};
        executor.render(pass);
    }
}

void resolve_image(Executor& executor, const ImageRegion& from, const ImageRegion& to) {
    executor.render({.colors = {{.surface = corner_of(from), .load = true, .resolve = corner_of(to)}},
                     .samples = from.image->layout.samples,
                     .layers = from.size[2],
                     .area = {0, 0, from.size[0], from.size[1]},
                     .subpasses = {{}}});
}

}  // namespace tessera::executor

#include "tests/sampling/test_image.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "pipeline/executor/kernels.hpp"

namespace tessera::test {

namespace {

/// Clears the top bit of each channel's exponent, which leaves magnitudes below 2, and sets the next ones.
void moderate(const FormatInfo& format, std::byte* texel) {
    const auto set_bit = [&](int bit, bool value) {
        const auto mask = std::byte(1U << (bit % 8));
        texel[bit / 8] = value ? texel[bit / 8] | mask : texel[bit / 8] & ~mask;
    };
    const auto limit_exponent = [&](int top, int ones) {
        for (int i = 0; i <= ones; ++i) set_bit(top - i, i > 0);
    };
    if (format.encoding == Encoding::SharedExponent) limit_exponent(31, 2);
    for (const auto [offset, bits] : std::span(format.channels).first(format.channel_count)) {
        if (format.encoding == Encoding::Float) limit_exponent(offset + bits - 2, bits == 32 ? 5 : 2);
        if (format.encoding == Encoding::Ufloat) limit_exponent(offset + bits - 1, 2);
    }
}

}  // namespace

TestImage::TestImage(const ImageShape& shape)
    : view_{.format = shape.format,
            .aspect = shape.aspect,
            .dimension = shape.dimension,
            .width = shape.width,
            .height = shape.height,
            .slices = shape.slices * shape.samples,
            .row_pitch = shape.width + shape.row_padding,
            .levels = shape.levels,
            .samples = shape.samples} {
    uint32_t texels = 0;
    for (uint32_t level = 0; level < shape.levels; ++level) {
        const auto [width, height, slices] = size(int(level));
        view_.level_start.lane[level] = texels;
        texels += (width + shape.row_padding) * height * slices;
    }
    const size_t used = size_t{texels - shape.row_padding} * format().bytes;
    const auto page = size_t(sysconf(_SC_PAGESIZE));
    const size_t open = (used + page - 1) / page * page, mapped = open + 2 * page;
    void* const memory = mmap(nullptr, mapped, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::runtime_error("cannot map a test image");
    mapping_ = {memory, [mapped](void* start) { munmap(start, mapped); }};
    std::byte* const first = static_cast<std::byte*>(memory) + page;
    if (mprotect(first, open, PROT_READ | PROT_WRITE) != 0) throw std::runtime_error("cannot open a test image");
    bytes_ = {shape.starts_at_guard ? first : first + open - used, used};
    view_.texels = bytes_.data();
}

bool TestImage::is_cube() const {
    return view_.dimension == ViewDimension::Cube || view_.dimension == ViewDimension::CubeArray;
}

bool TestImage::is_layered() const {
    return view_.dimension == ViewDimension::D2Array || view_.dimension == ViewDimension::CubeArray;
}

int TestImage::coordinate_count() const {
    if (view_.dimension == ViewDimension::D1) return 1;
    return is_cube() || view_.dimension == ViewDimension::D3 ? 3 : 2;
}

std::array<int, 3> TestImage::size(int level) const {
    const auto halved = [&](uint32_t extent) { return std::max(int(extent >> level), 1); };
    return {halved(view_.width), halved(view_.height),
            view_.dimension == ViewDimension::D3 ? halved(view_.slices) : int(view_.slices)};
}

Surface TestImage::surface(int level, int slice) const {
    const auto [width, height, slices] = size(level);
    const size_t texel_bytes = format().bytes, pitch = std::max(view_.row_pitch >> level, 1U) * texel_bytes;
    return {.pixels = bytes_.data() + view_.level_start.lane[level] * texel_bytes + pitch * height * slice,
            .format = view_.format,
            .width = uint32_t(width),
            .height = uint32_t(height),
            .row_pitch = pitch};
}

std::byte* TestImage::texel(int x, int y, int slice, int level) const { return surface(level, slice).at(x, y); }

void TestImage::fill_with_noise(Random& random) const {
    std::ranges::generate(bytes_, [&] { return std::byte(random.bits()); });
}

void TestImage::fill_with_moderate_noise(Random& random) const {
    fill_with_noise(random);
    for (size_t at = 0; at < bytes_.size(); at += format().bytes) moderate(format(), &bytes_[at]);
}

void TestImage::set(int x, int y, uint32_t word, int slice, int level) const {
    std::memcpy(texel(x, y, slice, level), &word, format().bytes);
}

std::vector<Result> run_together(const TestImage& image, std::span<const Call> calls, Isa isa) {
    std::vector<Register> places;
    for (const Call& call : calls) {
        places.insert(places.end(), {call.coords[0], call.coords[1], call.coords[2], call.layer,
                                     call.reference.value_or(Register{})});
    }
    const bool shared = std::ranges::all_of(calls, [&](const Call& other) {
        return !other.reference || std::ranges::equal(other.reference->lane, calls.front().reference->lane);
    });
    const Call& call = calls.front();
    const SampleRequest request{.op = call.op,
                                .component = call.component,
                                .offset = call.offset,
                                .coords = places.data(),
                                .layer = image.is_layered() ? &places[3] : nullptr,
                                .lod = call.lod ? &*call.lod : nullptr,
                                .ddx = call.op == SampleOp::Gradient ? call.ddx.data() : nullptr,
                                .ddy = call.op == SampleOp::Gradient ? call.ddy.data() : nullptr,
                                .reference = call.reference ? (shared ? &*call.reference : &places[4]) : nullptr,
                                .packets = uint32_t(calls.size()),
                                .stride = 5,
                                .own_references = !shared};
    std::vector<Register> components(4 * calls.size());
    SampledImage view = image.view();
    executor::kernels_for(isa).prepare_sampling(view);
    view.sample(view, call.sampler, request, components.data());
    std::vector<Result> results(calls.size());
    for (size_t i = 0; i < components.size(); ++i) {
        for (int lane = 0; lane < lane_count; ++lane) results[i / 4][lane][i % 4] = components[i].lane[lane];
    }
    return results;
}

Result run(const TestImage& image, const Call& call, Isa isa) { return run_together(image, {&call, 1}, isa).front(); }

}  // namespace tessera::test

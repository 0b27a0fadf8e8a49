#include "tests/sampling/reference.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace tessera::test {

namespace {

using glm::dvec3;
using glm::dvec4;
using glm::ivec3;

int wrap(int i, int size, AddressMode mode) {
    const auto mod = [](int a, int b) { return (a % b + b) % b; };
    const auto mirror = [](int n) { return n >= 0 ? n : -(1 + n); };
    switch (mode) {
        case AddressMode::Repeat: return mod(i, size);
        case AddressMode::MirrorRepeat: return size - 1 - mirror(mod(i, 2 * size) - size);
        case AddressMode::ClampToEdge: return std::clamp(i, 0, size - 1);
        case AddressMode::ClampToBorder: return std::clamp(i, -1, size);
        case AddressMode::MirrorClampToEdge: break;
    }
    return std::clamp(mirror(i), 0, size - 1);
}

/// The table of "Cube Map Face Selection": the directions of sc, tc and rc on each face.
struct FaceAxes {
    dvec3 s, t, out;
};
constexpr std::array<FaceAxes, 6> faces{{{{0, 0, -1}, {0, -1, 0}, {1, 0, 0}},
                                         {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
                                         {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
                                         {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
                                         {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},
                                         {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}}};

int face_of(const dvec3& direction) {
    const auto outwards = [&](const FaceAxes& face) { return dot(face.out, direction); };
    return int(std::ranges::max_element(faces, {}, outwards) - faces.begin());
}

dvec3 project(int face, const dvec3& direction) {
    const auto& [s, t, out] = faces[face];
    return dvec3(dot(s, direction), dot(t, direction), 0) / dot(out, direction) / 2.0 + 0.5;
}

dvec3 vector_at(const std::array<Register, 3>& lanes, int lane) {
    return {as_float(lanes[0].lane[lane]), as_float(lanes[1].lane[lane]), as_float(lanes[2].lane[lane])};
}

class LaneSampler {
public:
    LaneSampler(const TestImage& image, const Call& call, int lane)
        : image_(image),
          call_(call),
          lane_(lane),
          axes_(image.is_cube() ? 2 : image.coordinate_count()),
          at_(vector_at(call.coords, lane)) {
        const int per_layer = image.is_cube() ? 6 : 1;
        if (image.is_layered()) {
            slice_ = per_layer * std::clamp(int(call.layer.lane[lane]), 0, image.size(0)[2] / per_layer - 1);
        }
        if (image.is_cube()) face_ = face_of(at_), at_ = project(face_, at_);
    }

    std::optional<dvec4> run() {
        if (call_.op == SampleOp::Fetch) return fetch();
        const dvec4 color = call_.op == SampleOp::Gather ? gather() : sample();
        return near_step_ ? std::nullopt : std::optional(color);
    }

private:
    [[nodiscard]] dvec4 stored(const ivec3& at, int level) const {
        const std::byte* const texel = image_.texel(at.x, at.y, at.z, level);
        if (image_.view().aspect == Aspect::Stencil) return {std::to_integer<int>(texel[4]), 0, 0, 1};
        return decode_texel(image_.format(), texel);
    }

    [[nodiscard]] dvec4 fetch() const {
        const auto last = int(call_.lod.value_or(Register{}).lane[lane_]);
        const SampledImage& view = image_.view();
        if (last < 0 || last >= int(std::max(view.levels, view.samples))) return dvec4(0);
        const int level = view.samples > 1 ? 0 : last;
        ivec3 at(0, 0, image_.is_layered() ? call_.layer.lane[lane_] : 0);
        for (int i = 0; i < 3; ++i) {
            if (i < axes_) at[i] = int(call_.coords[i].lane[lane_]) + call_.offset[i];
            if (at[i] < 0 || at[i] >= image_.size(level)[i]) return dvec4(0);
        }
        if (view.samples > 1) at.z = last;
        return stored(at, level);
    }

    [[nodiscard]] dvec4 compared(const dvec4& texel) const {
        if (!call_.reference) return texel;
        double a = as_float(call_.reference->lane[lane_]);
        if (image_.format().encoding == Encoding::Unorm) a = std::clamp(a, 0.0, 1.0);
        const double b = texel.x;
        const std::array passes{false, (a < b), a == b, a <= b, (a > b), a != b, a >= b, true};
        return {passes[size_t(call_.sampler.compare.value_or(Compare::Never))], 0, 0, 1};
    }

    [[nodiscard]] dvec4 border() const {
        const double white = call_.sampler.border == BorderColor::OpaqueWhite ? 1 : 0;
        const dvec4 named(white, white, white, call_.sampler.border != BorderColor::TransparentBlack);
        dvec4 color(0, 0, 0, 1);
        for (int c = 0; c < image_.format().channel_count; ++c) color[c] = named[c];
        return color;
    }

    /// Past an edge, the texel is the one that a ray through its centre hits. Past a corner it is the mean of three.
    dvec4 cube_texel(int x, int y, int level) {
        const int size = image_.size(level)[0];
        const auto hit = [&](int i, int j) {
            const auto& [s, t, out] = faces[face_];
            const dvec3 ray = out + s * ((2.0 * i + 1) / size - 1) + t * ((2.0 * j + 1) / size - 1);
            const ivec3 at(project(face_of(ray), ray) * double(size));
            return compared(stored({at.x, at.y, slice_ + face_of(ray)}, level));
        };
        const int inner_x = std::clamp(x, 0, size - 1), inner_y = std::clamp(y, 0, size - 1);
        if (x == inner_x || y == inner_y) return hit(x, y);
        near_step_ |= result_type(image_) != ScalarType::Float;
        return (hit(inner_x, inner_y) + hit(x, inner_y) + hit(inner_x, y)) / 3.0;
    }

    dvec4 texel(ivec3 at, int level) {
        if (image_.is_cube()) return cube_texel(at.x, at.y, level);
        const std::array modes{call_.sampler.address_u, call_.sampler.address_v, call_.sampler.address_w};
        for (int i = 0; i < axes_; ++i) {
            const int size = image_.size(level)[i];
            at[i] = wrap(at[i] + call_.offset[i], size, modes[i]);
            if (at[i] < 0 || at[i] == size) return compared(border());
        }
        return compared(stored(at + ivec3(0, 0, slice_), level));
    }

    [[nodiscard]] dvec3 in_texels(const dvec3& normalised, int level, double shift = 0) const {
        dvec3 texels(0);
        for (int i = 0; i < axes_; ++i) texels[i] = normalised[i] * image_.size(level)[i] + shift;
        return texels;
    }

    int stepped_floor(double value, double margin) {
        near_step_ |= std::abs(value - std::round(value)) < margin;
        return int(std::floor(value));
    }

    ivec3 stepped_floor(const dvec3& texels, double margin) {
        ivec3 whole(0);
        for (int i = 0; i < axes_; ++i) whole[i] = stepped_floor(texels[i], margin);
        return whole;
    }

    dvec4 gather() {
        const ivec3 first = stepped_floor(in_texels(at_, 0, -0.5), 1.0 / 256);
        const auto at = [&](int x, int y) {
            return texel(first + ivec3(x, y, 0), 0)[call_.reference ? 0 : call_.component];
        };
        return {at(0, 1), at(1, 1), at(1, 0), at(0, 0)};
    }

    dvec4 filter(Filter filter, int level) {
        if (filter == Filter::Nearest) return texel(stepped_floor(in_texels(at_, level), 1e-4), level);
        const dvec3 position = in_texels(at_, level, -0.5), fraction = glm::fract(position);
        dvec4 sum(0);
        for (int corner = 0; corner < 1 << axes_; ++corner) {
            const ivec3 step(corner & 1, (corner >> 1) & 1, corner >> 2);
            const dvec3 weights = glm::mix(1.0 - fraction, fraction, dvec3(step));
            sum += weights.x * weights.y * weights.z * texel(ivec3(glm::floor(position)) + step, level);
        }
        return sum;
    }

    [[nodiscard]] double scale_factor(const std::array<Register, 3>& gradient, int neighbour) const {
        const int first = lane_ & ~3;
        dvec3 change = call_.op == SampleOp::Gradient
                           ? vector_at(gradient, lane_)
                           : vector_at(call_.coords, first + neighbour) - vector_at(call_.coords, first);
        if (image_.is_cube()) {
            constexpr double small = 1e-6;
            // A quad has one level, so the projection is differentiated at the neighbour, whichever lane asks.
            const dvec3 at = vector_at(call_.coords, call_.op == SampleOp::Gradient ? lane_ : first + neighbour);
            change = (project(face_of(at), at + change * small) - project(face_of(at), at)) / small;
        }
        return glm::length(in_texels(change, 0));
    }

    dvec4 sample() {
        const SamplerState& sampler = call_.sampler;
        double lod = sampler.lod_bias + as_float(call_.lod.value_or(Register{}).lane[lane_]);
        if (call_.op != SampleOp::Level) {
            lod += std::log2(std::max(scale_factor(call_.ddx, 1), scale_factor(call_.ddy, 2)));
        }
        constexpr double lod_margin = 0.01;
        near_step_ |= sampler.min_filter != sampler.mag_filter && lod != 0 && std::abs(lod) < lod_margin;
        lod = std::clamp<double>(lod, sampler.lod_min, sampler.lod_max);

        const bool integers = result_type(image_) != ScalarType::Float;
        Filter kind = lod <= 0 ? sampler.mag_filter : sampler.min_filter;
        if (integers) kind = Filter::Nearest;
        const double level = std::clamp(lod, 0.0, image_.view().levels - 1.0);
        if (integers || sampler.mipmap_filter == Filter::Nearest) {
            return filter(kind, stepped_floor(level + 0.5, lod_margin));
        }
        return glm::mix(filter(kind, int(level)), filter(kind, int(std::ceil(level))), glm::fract(level));
    }

    const TestImage& image_;
    const Call& call_;
    int lane_;
    int axes_;
    dvec3 at_;
    int slice_ = 0;
    int face_ = 0;
    bool near_step_ = false;
};

}  // namespace

std::optional<dvec4> sample_by_specification(const TestImage& image, const Call& call, int lane) {
    return LaneSampler(image, call, lane).run();
}

ScalarType result_type(const TestImage& image) {
    return image.view().aspect == Aspect::Stencil ? ScalarType::Uint : image.format().scalar_type();
}

}  // namespace tessera::test

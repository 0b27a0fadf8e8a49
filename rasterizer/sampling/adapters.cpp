#include "rasterizer/sampling/adapters.hpp"

#include "rasterizer/texel.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

namespace {

Float constant_of(const SampledImage& image, Component component) {
    const ScalarType type =
        image.aspect == Aspect::Stencil ? ScalarType::Uint : format_info(image.format).scalar_type();
    return missing_channel(type, component == Component::One ? 3 : 0);
}

void gather_swizzled(const SampledImage& image, const SamplerState& sampler, SampleRequest request, Register* result) {
    const Component source = image.swizzle[request.component & 3];
    request.component = uint8_t(source);
    if (source <= Component::Alpha) return image.sample_unswizzled(image, sampler, request, result);
    for (size_t i = 0; i < size_t{4} * request.packets; ++i) constant_of(image, source).store(result + i);
}

}  // namespace

void sample_in_texels(const SampledImage& image, const SamplerState& sampler, const SampleRequest& request,
                      Register* result) {
    SamplerState first_level = sampler;
    first_level.unnormalized_coordinates = false;
    first_level.lod_min = first_level.lod_max = 0;
    first_level.max_anisotropy = 1;
    const std::array size{float(image.width), float(image.height)};
    const bool nearest = sampler.mag_filter == Filter::Nearest && request.op != SampleOp::Gather;
    for (size_t p = 0; p < request.packets; ++p) {
        SampleRequest own = request.packet(p);
        Register coords[2];
        for (int axis = 0; axis < (image.dimension == ViewDimension::D1 ? 1 : 2); ++axis) {
            const Float at = Float::load(own.coords + axis);
            // From a texel's centre, no rounding can lead to its neighbour.
            ((nearest ? floor(at) + 0.5F : at) / size[axis]).store(coords + axis);
        }
        own.coords = coords;
        image.sample_unswizzled(image, first_level, own, result + 4 * p);
    }
}

void sample_swizzled(const SampledImage& image, const SamplerState& sampler, const SampleRequest& request,
                     Register* result) {
    if (request.op == SampleOp::Gather) return gather_swizzled(image, sampler, request, result);
    image.sample_unswizzled(image, sampler, request, result);
    if (request.op == SampleOp::Lod) return;
    const Float zero = constant_of(image, Component::Zero), one = constant_of(image, Component::One);
    for (Register* color = result; color != result + size_t{4} * request.packets; color += 4) {
        const Float sources[]{
            Float::load(color), Float::load(color + 1), Float::load(color + 2), Float::load(color + 3), zero, one};
        for (int c = 0; c < 4; ++c) sources[size_t(image.swizzle[c])].store(color + c);
    }
}

}  // namespace tessera::inline TESSERA_TARGET::sampling

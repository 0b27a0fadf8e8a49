#include "tests/differential/cases/builder.hpp"

#include <bit>
#include <cstring>

namespace tessera::test {

using namespace bench;

namespace {

template <class T>
uint32_t append(std::vector<T>& list, T item) {
    list.push_back(std::move(item));
    return uint32_t(list.size() - 1);
}

uint32_t random_channel(Random& random, Encoding encoding, int bits) {
    const auto small_float = [&](int mantissa_bits) {
        return (11U << mantissa_bits) + random.below(4U << mantissa_bits);
    };
    if (encoding == Encoding::Ufloat) return small_float(bits - 5);
    if (encoding != Encoding::Float) return random.bits() >> (32 - bits);
    return bits == 16 ? small_float(10) : std::bit_cast<uint32_t>(random.real(0, 1));
}

}  // namespace

CaseBuilder::CaseBuilder(Frame& frame, uint32_t seed)
    : frame_(frame),
      state(~(seed / seeds_per_state), case_.choices),
      data(seed, case_.choices),
      size{uint32_t(data.between(48, 96)), uint32_t(data.between(40, 80))} {}

TextureId CaseBuilder::texture(TextureData texture) { return append(frame_.textures, std::move(texture)); }
SamplerId CaseBuilder::sampler(const SamplerState& sampler) { return append(frame_.samplers, sampler); }
PipelineId CaseBuilder::pipeline(Pipeline pipeline) { return append(frame_.pipelines, std::move(pipeline)); }

ColorTarget CaseBuilder::color_target(Format format, uint32_t samples) {
    const bool integers = format_info(format).scalar_type() != ScalarType::Float;
    const glm::vec4 color = integers ? glm::vec4(glm::ivec4(vector(0, 4))) : vector(0, 1);
    ColorTarget target{{texture({.size = size, .format = format, .samples = samples})},
                       Clear{color.r, color.g, color.b, color.a}};
    if (samples > 1) target.resolve = Slice{texture({.size = size, .format = format})};
    compare(PictureResult{target.resolve.value_or(target.slice)});
    return target;
}

glm::vec4 CaseBuilder::vector(float low, float high) {
    return {data.real(low, high), data.real(low, high), data.real(low, high), data.real(low, high)};
}

Bytes CaseBuilder::noise(Format format, size_t count) {
    const FormatInfo& info = format_info(format);
    Bytes bytes(count * info.bytes);
    for (size_t i = 0; i < count; ++i) {
        std::array<uint32_t, 4> words{};
        if (info.encoding == Encoding::SharedExponent) words[0] = uint32_t(data.between(13, 15)) << 27U;
        for (const auto [offset, bits] : std::span(info.channels).first(info.channel_count)) {
            words.at(offset / 32) |= random_channel(data, info.encoding, bits) << (offset % 32);
        }
        std::memcpy(&bytes[i * info.bytes], words.data(), info.bytes);
    }
    return bytes;
}

void CaseBuilder::fill_with_noise(TextureData& texture) {
    for (uint32_t level = 0; level < texture.levels.size(); ++level) {
        const auto [width, height, slices] = level_size(texture, level);
        texture.levels[level] = noise(texture.format, size_t{width} * height * slices);
    }
}

BufferId CaseBuilder::add_buffer(std::span<const std::byte> bytes) {
    const auto* first = reinterpret_cast<const uint8_t*>(bytes.data());
    return append(frame_.buffers, Bytes(first, first + bytes.size()));
}

}  // namespace tessera::test

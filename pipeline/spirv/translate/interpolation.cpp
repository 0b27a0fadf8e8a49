// interpolateAtCentroid, interpolateAtSample and interpolateAtOffset. 1/w is linear on the screen, and so is a varying
// times it, so their differences across the quad lead exactly to any other point.
#include <spirv/unified1/GLSL.std.450.h>

#include "pipeline/spirv/translate/translator.hpp"
#include "rasterizer/grid.hpp"

namespace tessera::translator {

namespace {

Vec2 place_of_sample(Translator& t, const UInt& index) {
    const Bool multisampled = as<UInt>(input_word(t, t.interface.interpolants.sample_count, Scalar::Uint)) > 1;
    Vec2 place(0.0F);
    for (int s = 0; s < int(limits::samples); ++s) {
        const raster::SampleOffset offset = raster::sample_offset(limits::samples, s);
        place =
            select(multisampled & (index == s), Vec2(glm::vec2(offset.x, offset.y) / float(raster::subpixels)), place);
    }
    return place;
}

Interpolation interpolation_at(const Shader& shader, uint32_t input_register) {
    const auto input = std::ranges::find_if(
        shader.inputs, [&](const ShaderVariable& own) { return input_register - own.first_register < own.components; });
    return input != shader.inputs.end() ? input->interpolation : Interpolation::Flat;
}

}  // namespace

Words interpolate_at(Translator& t, const Instruction& instruction) {
    const Interpolants& interpolants = t.interface.interpolants;
    const bool centroid = instruction[1] == GLSLstd450InterpolateAtCentroid;
    const auto& copies = centroid ? interpolants.at_centroid : interpolants.at_fragment;
    Value pointer = t.value(instruction[2]);
    if (!copies.contains(pointer.origin.variable)) refuse("it interpolates something that is not one of its inputs");
    pointer.origin.variable = &copies.at(pointer.origin.variable);
    Words words = load(t, pointer).words;
    const Interpolation how = interpolation_at(t.shader, pointer.origin.variable->first + pointer.origin.offsets[0]);
    if (centroid || how == Interpolation::Flat) return words;

    const Words& where = t.words(instruction[3]);
    Vec2 move =
        instruction[1] == GLSLstd450InterpolateAtSample ? place_of_sample(t, as<UInt>(where[0])) : vector_of<2>(where);
    for (int axis = 0; axis < 2 && interpolants.sample_position; ++axis) {
        move[axis] -= as<Float>(input_word(t, *interpolants.sample_position + axis, Scalar::Float)) - 0.5F;
    }
    const auto moved = [&](const Float& linear) {
        return fma(across(linear), move.x, fma(down(linear), move.y, linear));
    };
    const Float inverse_w =
        how == Interpolation::Linear ? 1.0F : as<Float>(input_word(t, t.interface.frag_coord + 3, Scalar::Float));
    // A lane may have chosen its own element, so each is differenced before it is chosen.
    for (const uint32_t offset : pointer.origin.offsets) {
        for (uint32_t i = 0; i < words.size(); ++i) {
            const Float value = as<Float>(input_word(t, pointer.origin.variable->first + offset + i, Scalar::Float));
            words[i] = word_of(select(as<UInt>(pointer.words[Value::Offset]) == offset,
                                      moved(value * inverse_w) / moved(inverse_w), as<Float>(words[i])));
        }
    }
    return words;
}

}  // namespace tessera::translator

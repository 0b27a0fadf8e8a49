// Lookups, which are made by the library's samplers, and the other instructions on textures.
#include "pipeline/spirv/translate/translator.hpp"

namespace tessera::translator {

namespace {

/// One lookup's operands. Those that it lacks are empty.
struct Lookup {
    SampleOp op = SampleOp::Fetch;
    uint8_t component = 0;
    Words coords{}, layer{}, lod{}, reference{}, ddx{}, ddy{}, offset{};
    Words gather_offsets{};

    [[nodiscard]] Words operands() const {
        return joined(joined(joined(coords, layer), joined(lod, reference)), joined(joined(ddx, ddy), offset));
    }
};

const Type& image_type(const Value& image) { return image.origin.layout.type(); }

size_t axes_of(const ImageType& image) { return image.is_line() ? 1 : image.dim == spv::Dim2D ? 2 : 3; }

UInt field_of(Translator& t, const Value& image, size_t member) {
    return as<UInt>(
        t.code.load_constant(t.code.int32, t.code.address(bound_data(t, image.words[Value::Binding]), member)));
}

Words size_of(Translator& t, const Value& image, const UInt& level) {
    const ImageType& type = image_type(image).image;
    const auto halved = [&](size_t member) { return word_of(max(field_of(t, image, member) >> min(level, 31), 1)); };
    Words size{halved(offsetof(SampledImage, width))};
    if (!type.is_line()) size.push_back(halved(offsetof(SampledImage, height)));
    if (type.dim == spv::Dim3D) size.push_back(halved(offsetof(SampledImage, slices)));
    if (type.arrayed) {
        size.push_back(word_of(
            divide(field_of(t, image, offsetof(SampledImage, slices)), UInt(type.dim == spv::DimCube ? 6 : 1))));
    }
    return size;
}

/// `rest` starts with the mask of optional operands, if there are any.
void read_options(Translator& t, std::span<const uint32_t> rest, Lookup& lookup) {
    size_t next = 1;
    const auto take = [&](spv::ImageOperandsMask bit, Words& to) {
        if (!rest.empty() && (rest[0] & bit) != 0) to = t.words(rest[next++]);
    };
    take(spv::ImageOperandsBiasMask, lookup.lod);
    take(spv::ImageOperandsLodMask, lookup.lod);
    take(spv::ImageOperandsGradMask, lookup.ddx);
    take(spv::ImageOperandsGradMask, lookup.ddy);
    take(spv::ImageOperandsConstOffsetMask, lookup.offset);
    take(spv::ImageOperandsOffsetMask, lookup.offset);
    take(spv::ImageOperandsConstOffsetsMask, lookup.gather_offsets);
    take(spv::ImageOperandsSampleMask, lookup.lod);
    if (!lookup.ddx.empty()) lookup.op = SampleOp::Gradient;
}

/// By whole numbers, a cube's third coordinate is its face, and counts on through the cubes of an array.
Lookup at_texel(const Value& image, const Words& coordinate) {
    const ImageType& type = image_type(image).image;
    const bool cube = type.dim == spv::DimCube;
    const size_t axes = cube ? 2 : axes_of(type);
    return {.coords = part_of(coordinate, 0, axes), .layer = part_of(coordinate, axes, cube || type.arrayed ? 1 : 0)};
}

/// The samplers take only constant offsets; others move the coordinates.
void apply_offset(Translator& t, const Value& image, Lookup& lookup, Manner& manner) {
    constexpr int32_t reach = 32;
    for (size_t axis = 0; axis < lookup.offset.size(); ++axis) {
        const Int texels = as<Int>(lookup.offset[axis]);
        Word& at = lookup.coords[axis];
        if (lookup.op == SampleOp::Fetch) {
            at = word_of(as<Int>(at) + texels);
        } else if (const auto known = t.code.known(word_of(texels))) {
            manner.offset[axis] = int8_t(std::clamp(int32_t(*known), -reach, reach - 1));
        } else {
            at = word_of(as<Float>(at) + Float(texels) / Float(as<Int>(size_of(t, image, 0)[axis])));
        }
    }
}

/// A 1D array is a 2D array of one row. Along the middle of that row, no other row or border has any weight.
void add_second_axis(Lookup& lookup) {
    lookup.coords.push_back(word_of(Float(lookup.op == SampleOp::Fetch ? 0.0F : 0.5F)));
    if (lookup.op != SampleOp::Gradient) return;
    for (Words* gradient : {&lookup.ddx, &lookup.ddy}) gradient->push_back(word_of(Float(0.0F)));
}

void write_to_frame(Translator& t, const Value& image, Lookup lookup) {
    const auto member = [&](size_t offset) { return t.code.address(t.fibers.frame(), offset); };
    Manner manner{.op = lookup.op, .component = lookup.component};
    if (!lookup.layer.empty()) manner.flags |= Manner::Layered;
    if (!lookup.reference.empty()) manner.flags |= Manner::Compares;
    if (t.code.is_invariant(lookup.operands())) manner.flags |= Manner::OnePlace;
    apply_offset(t, image, lookup, manner);
    if (const ImageType& type = image_type(image).image; type.is_line() && type.arrayed) add_second_axis(lookup);
    if (!lookup.lod.empty() && Code::varies(lookup.lod[0])) {
        manner.lod = Manner::LodInLanes;
        put_registers(t, member(offsetof(Fiber, lod)), lookup.lod);
    } else if (!lookup.lod.empty() && t.code.known(lookup.lod[0]) != 0U) {
        manner.lod = Manner::UniformLod;
        t.code.store(lookup.lod[0], member(offsetof(Fiber, uniform_lod)));
    }
    t.code.store(LLVMConstInt(t.code.int64, std::bit_cast<uint64_t>(manner), 0), member(offsetof(Fiber, manner)));
    t.code.store(bound_data(t, image.words[Value::Binding]), member(offsetof(Fiber, image)));
    t.code.store(lookup.op == SampleOp::Fetch ? LLVMConstNull(t.code.pointer)
                                              : bound_data(t, image.words[Value::SamplerBinding]),
                 member(offsetof(Fiber, sampler)));
    put_registers(t, member(offsetof(Fiber, coords)), lookup.coords);
    put_registers(t, member(offsetof(Fiber, layer)), lookup.layer);
    put_registers(t, member(offsetof(Fiber, reference)), lookup.reference);
    put_registers(t, member(offsetof(Fiber, ddx)), lookup.ddx);
    put_registers(t, member(offsetof(Fiber, ddy)), lookup.ddy);
}

Words look_up(Translator& t, const Value& image, Lookup lookup, const Type& result) {
    if (lookup.gather_offsets.empty()) {
        write_to_frame(t, image, lookup);
        return uniform_if(lookup.operands(), get_registers(t, t.fibers.wait_for_lookup(), result.scalar, result.words));
    }
    // Each offset gives the first texel of its footprint, which a gather has last.
    const Words offsets = std::exchange(lookup.gather_offsets, {});
    Words texels;
    for (size_t k = 0; k < 4; ++k) {
        lookup.offset = part_of(offsets, 2 * k, 2);
        texels.push_back(look_up(t, image, lookup, result).back());
    }
    return texels;
}

Words sample(Translator& t, const Instruction& instruction, SampleOp op) {
    using namespace spv;
    const Op code = instruction.op;
    const bool projects = code >= OpImageSampleProjImplicitLod && code <= OpImageSampleProjDrefExplicitLod;
    const bool compares = code == OpImageSampleDrefImplicitLod || code == OpImageSampleDrefExplicitLod ||
                          code == OpImageDrefGather || code == OpImageSampleProjDrefImplicitLod ||
                          code == OpImageSampleProjDrefExplicitLod;
    const Value& image = t.value(instruction[0]);
    const Words& coordinate = t.words(instruction[1]);
    const size_t axes = axes_of(image_type(image).image);
    Lookup lookup{.op = op, .coords = part_of(coordinate, 0, axes)};
    if (image_type(image).image.arrayed) {
        lookup.layer = {op == SampleOp::Lod ? t.code.integer(0) : word_of(Int(round(as<Float>(coordinate[axes]))))};
    }
    if (compares) {
        lookup.reference = t.words(instruction[2]);
        for (ShaderResource& sampler : t.resources_of(*image.origin.sampler, true)) {
            sampler.kind = ResourceKind::ComparisonSampler;
        }
    }
    if (code == OpImageGather) lookup.component = uint8_t(t.code.known(t.words(instruction[2])[0]).value_or(0) & 3);
    for (Words* words : {&lookup.coords, &lookup.reference}) {
        if (projects && !words->empty()) {
            *words = each({*words, {coordinate[axes]}}, +[](const Float& a, const Float& q) { return a / q; });
        }
    }
    read_options(t, instruction.operands.subspan(compares || code == OpImageGather ? 3 : 2), lookup);
    return look_up(t, image, std::move(lookup), t.module.type(instruction.type));
}

/// The pipeline hands each run of the shader its own sample.
Words read_input_attachment(Translator& t, const Instruction& instruction, const Value& image) {
    if (image_type(image).image.multisampled) {
        const Instruction& sample = t.module.definition(instruction.ids.back());
        if (sample.op != spv::OpLoad ||
            t.module.decorations(sample[0]).get(spv::DecorationBuiltIn) != spv::BuiltInSampleId) {
            refuse(
                "it reads a sample of an input attachment other than gl_SampleID, which Tessera cannot; read it as a "
                "texture");
        }
    }
    const uint32_t first = image.origin.variable->first;
    Word element = word_of(as<UInt>(image.words[Value::Binding]) - first);
    Word from = t.code.address(t.fibers.memory_of(Space::Inputs), t.code.lane_of(element, t.code.integer(0)),
                               4 * sizeof(Register));
    const Type& result = t.module.type(instruction.type);
    return get_registers(t, t.code.address(from, first * sizeof(Register)), result.scalar, result.words);
}

Lookup at_fragment(Translator& t) {
    const auto pixel = [&](uint32_t axis) {
        return word_of(Int(as<Float>(input_word(t, t.interface.frag_coord + axis, Scalar::Float))));
    };
    const UInt layer = as<UInt>(input_word(t, t.interface.layer, Scalar::Uint));
    return {.coords = {pixel(0), pixel(1)},
            .layer = {word_of(layer + t.fibers.draw_constant(offsetof(DrawConstants, view_index)))}};
}

Words fetch(Translator& t, const Instruction& instruction) {
    const Value& image = t.value(instruction[0]);
    const bool attachment = image_type(image).image.dim == spv::DimSubpassData;
    if (attachment && !t.interface.variant.attachments_as_textures) return read_input_attachment(t, instruction, image);
    Lookup lookup = attachment ? at_fragment(t) : at_texel(image, t.words(instruction[1]));
    read_options(t, instruction.operands.subspan(2), lookup);
    return look_up(t, image, std::move(lookup), t.module.type(instruction.type));
}

void note_written_texture(Translator& t, const Value& image, bool atomically) {
    for (ShaderResource& texture : t.resources_of(*image.origin.variable)) {
        texture.kind = ResourceKind::WritableTexture;
        texture.atomic |= atomically;
    }
    t.shader.traits.has_side_effects = true;
}

void write_texel(Translator& t, const Instruction& instruction) {
    const Value& image = t.value(instruction[0]);
    Lookup lookup = at_texel(image, t.words(instruction[1]));
    read_options(t, instruction.operands.subspan(3), lookup);
    write_to_frame(t, image, std::move(lookup));
    Words color = t.words(instruction[2]);
    color.resize(4, t.code.integer(0));
    put_registers(t, exchanged_values(t), color);
    t.fibers.call(offsetof(Runtime, write_texels), {t.fibers.frame(), word_of(t.writers()), t.fibers.exchange()});
    note_written_texture(t, image, false);
}

Value combine(Value image, const Value& sampler) {
    image.words[Value::SamplerBinding] = sampler.words[Value::Binding];
    image.origin.sampler = sampler.origin.variable;
    return image;
}

Value point_to_texel(Value image, const Words& coordinate) {
    image.words = joined(std::move(image.words), coordinate);
    image.origin.is_texel = true;
    return image;
}

}  // namespace

std::optional<Value> image_operation(Translator& t, const Instruction& instruction) {
    const auto operand = [&](size_t i) -> const Value& { return t.value(instruction[i]); };
    switch (instruction.op) {
        case spv::OpSampledImage: return combine(operand(0), operand(1));
        case spv::OpImage: return operand(0);
        case spv::OpImageTexelPointer: return point_to_texel(operand(0), operand(1).words);
        case spv::OpImageSampleImplicitLod:
        case spv::OpImageSampleDrefImplicitLod:
        case spv::OpImageSampleProjImplicitLod:
        case spv::OpImageSampleProjDrefImplicitLod: return Value{sample(t, instruction, SampleOp::Implicit)};
        case spv::OpImageSampleExplicitLod:
        case spv::OpImageSampleDrefExplicitLod:
        case spv::OpImageSampleProjExplicitLod:
        case spv::OpImageSampleProjDrefExplicitLod: return Value{sample(t, instruction, SampleOp::Level)};
        case spv::OpImageGather:
        case spv::OpImageDrefGather: return Value{sample(t, instruction, SampleOp::Gather)};
        case spv::OpImageQueryLod: return Value{sample(t, instruction, SampleOp::Lod)};
        case spv::OpImageFetch:
        case spv::OpImageRead: return Value{fetch(t, instruction)};
        case spv::OpImageWrite: write_texel(t, instruction); return Value{};
        case spv::OpImageQuerySize: return Value{size_of(t, operand(0), 0)};
        case spv::OpImageQuerySizeLod: return Value{size_of(t, operand(0), as<UInt>(operand(1).words[0]))};
        case spv::OpImageQueryLevels: return Value{{word_of(field_of(t, operand(0), offsetof(SampledImage, levels)))}};
        case spv::OpImageQuerySamples:
            return Value{{word_of(field_of(t, operand(0), offsetof(SampledImage, samples)))}};
        default: return std::nullopt;
    }
}

void name_texel(Translator& t, const Value& pointer) {
    write_to_frame(
        t, pointer,
        at_texel(pointer, part_of(pointer.words, Value::PointerWords, pointer.words.size() - Value::PointerWords)));
    note_written_texture(t, pointer, true);
}

}  // namespace tessera::translator

// Ids and their values, and the instructions that only move words about.
#include "pipeline/spirv/translate/translator.hpp"

namespace tessera::translator {

namespace {

/// Calls within calls can make a short shader endless.
constexpr uint64_t most_steps = 2'000'000;

/// Where a part starts among a composite's words.
size_t start_of(const Type& whole, std::span<const uint32_t> indices) {
    Layout layout(whole);
    size_t start = 0;
    for (const uint32_t index : indices) {
        start += layout.type().is_struct() ? layout.offset_of(index) : size_t{index} * layout.stride();
        layout = layout.type().is_struct() ? layout.member(index) : layout.element();
    }
    return start;
}

Words rearrange(Translator& t, const Instruction& instruction, const Operands& in) {
    const Type& type = t.module.type(instruction.type);
    Words result;
    switch (instruction.op) {
        case spv::OpCompositeConstruct:
            for (const Words& part : in) result = joined(std::move(result), part);
            return result;
        case spv::OpCompositeExtract:
            return part_of(in[0], start_of(t.module.type_of(instruction[0]), instruction.operands.subspan(1)),
                           type.words);
        case spv::OpCompositeInsert:
            result = in[1];
            std::ranges::copy(in[0],
                              std::span(result).subspan(start_of(type, instruction.operands.subspan(2))).begin());
            return result;
        case spv::OpVectorShuffle:
            // An undefined component has the index 2^32 - 1.
            for (const uint32_t i : instruction.operands.subspan(2)) {
                result.push_back(joined(in[0], in[1])[i != ~0U ? i : 0]);
            }
            return result;
        case spv::OpVectorExtractDynamic:
            result = {in[0].back()};
            for (uint32_t i = 0; i + 1 < in[0].size(); ++i) {
                result[0] = t.code.select(word_of(as<UInt>(in[1][0]) == i), in[0][i], result[0]);
            }
            return result;
        case spv::OpVectorInsertDynamic:
            for (uint32_t i = 0; i < type.words; ++i) {
                result.push_back(t.code.select(word_of(as<UInt>(in[2][0]) == i), in[1][0], in[0][i]));
            }
            return result;
        case spv::OpTranspose:
            for (uint32_t i = 0; i < type.words; ++i) {
                result.push_back(in[0][i % type.element->count * type.count + i / type.element->count]);
            }
            return result;
        case spv::OpSelect:
            for (uint32_t i = 0; i < type.words; ++i) {
                result.push_back(t.code.select(in[0][in[0].size() == 1 ? 0 : i], in[1][i], in[2][i]));
            }
            return result;
        case spv::OpBitcast:
            for (Word word : in[0]) {
                result.push_back(from_bits(type.scalar, to_bits(t, t.module.type_of(instruction[0]).scalar, word)));
                t.verbatim.insert(result.back());
            }
            return result;
        default: return arithmetic(t, instruction, in);
    }
}

Words extended(Translator& t, const Instruction& instruction) {
    const std::string set = t.module.definition(instruction[0]).text_at(0);
    if (set != "GLSL.std.450") refuse("it uses the instructions of " + set + ", which Tessera lacks");
    return glsl_function(t, instruction);
}

Value evaluate(Translator& t, const Instruction& instruction) {
    const Type& type = t.module.type(instruction.type);
    switch (instruction.op) {
        case spv::OpUndef: return {zeros(type)};
        case spv::OpPhi: return {t.path.get(t.slots_for(instruction.result, type.words), type.words)};
        case spv::OpCopyObject:
        case spv::OpCopyLogical: return t.value(instruction[0]);
        case spv::OpLoad: return load(t, t.value(instruction[0]));
        case spv::OpAccessChain:
        case spv::OpInBoundsAccessChain: return access(t, t.value(instruction[0]), instruction.operands.subspan(1));
        case spv::OpArrayLength: return {{array_length(t, t.value(instruction[0]), instruction[1])}};
        case spv::OpFunctionCall: return {call(t, instruction[0], instruction.operands.subspan(1))};
        case spv::OpExtInst: return {extended(t, instruction)};
        case spv::OpIsHelperInvocationEXT: return {{word_of(!lanes_of(t.fibers.live()))}};
        default: break;
    }
    if (instruction.op >= spv::OpAtomicLoad && instruction.op <= spv::OpAtomicXor) return {{atomic(t, instruction)}};
    if (instruction.op >= spv::OpGroupNonUniformElect && instruction.op <= spv::OpGroupNonUniformBallotFindMSB) {
        return {subgroup_operation(t, instruction)};
    }
    if (std::optional<Value> result = image_operation(t, instruction)) return std::move(*result);
    Operands in;
    for (const Id id : instruction.ids) in.push_back(t.words(id));
    return {rearrange(t, instruction, in)};
}

/// glslang loads and stores a whole array to pass it to a function.
void store_value(Translator& t, const Instruction& instruction) {
    const Instruction& source = t.module.definition(instruction[1]);
    const bool just_loaded = source.op == spv::OpLoad && &source + 1 == &instruction;
    if (just_loaded && t.value(source[0]).origin.variable->space == Space::Private) {
        return copy(t, t.value(instruction[0]), t.value(source[0]));
    }
    store(t, t.value(instruction[0]), t.words(instruction[1]));
}

/// Which variable a pointer or a handle belongs to has to be known while translating.
Value checked(const Type& type, Value value) {
    const bool refers =
        type.op == spv::OpTypePointer || (type.op >= spv::OpTypeImage && type.op <= spv::OpTypeSampledImage);
    if (refers && value.origin.variable == nullptr) {
        refuse("it chooses or returns a pointer, a texture or a sampler, which Vulkan does not allow");
    }
    return value;
}

void perform(Translator& t, const Instruction& instruction) {
    switch (instruction.op) {
        case spv::OpLoopMerge:
        case spv::OpSelectionMerge: break;
        case spv::OpStore: store_value(t, instruction); break;
        case spv::OpCopyMemory: copy(t, t.value(instruction[0]), t.value(instruction[1])); break;
        case spv::OpAtomicStore: atomic(t, instruction); break;
        case spv::OpImageWrite: image_operation(t, instruction); break;
        case spv::OpEmitVertex: emit_vertex(t); break;
        case spv::OpEndPrimitive: end_primitive(t); break;
        case spv::OpControlBarrier:
            // The lanes of a subgroup are always in step.
            if (t.module.early_constant(instruction[0]).at(0) != spv::ScopeSubgroup) t.fibers.wait_at_barrier();
            break;
        case spv::OpMemoryBarrier:
            // A workgroup runs on one thread.
            if (t.module.early_constant(instruction[0]).at(0) < spv::ScopeWorkgroup) t.code.fence();
            break;
        case spv::OpDemoteToHelperInvocation: t.fibers.discard(t.path.mask.active(), false); break;
        default: refuse("it uses " + name_of(instruction.op) + ", which Tessera lacks");
    }
}

}  // namespace

Translator::Translator(Interface& its_interface, Knowledge& its_knowledge, Code& its_code)
    : interface(its_interface),
      module(interface.module),
      shader(interface.shader),
      knowledge(its_knowledge),
      code(its_code),
      fibers(code, interface),
      path{{code.truth(true), code.truth(true)}} {}

const Value& Translator::value(Id id) {
    if (const auto found = values.find(id); found != values.end()) return found->second;
    if (interface.variables.contains(id)) return values[id] = pointer_to(interface.variables.at(id));
    const std::vector<uint32_t>* const bits = module.constant(id);
    if (bits == nullptr) refuse("it uses %" + std::to_string(id) + " where that has no value");
    Words constants;
    for (const Leaf& leaf : Layout(module.type_of(id)).leaves()) {
        constants.push_back(from_bits(leaf.scalar, (*bits)[leaf.offset]));
        verbatim.insert(constants.back());
    }
    return values[id] = checked(module.type_of(id), {constants});
}

uint32_t Translator::slots_for(Id id, size_t count) {
    const auto [first, is_new] = knowledge.first_slots.try_emplace(id, interface.slots);
    if (is_new) interface.slots += count;
    return first->second;
}

std::span<ShaderResource> Translator::resources_of(const Variable& variable, bool samplers) {
    const bool combined = variable.layout.type().without_arrays().op == spv::OpTypeSampledImage;
    return std::span(shader.resources)
        .subspan(variable.first + (samplers && combined ? variable.bindings : 0), variable.bindings);
}

void execute(Translator& t, const Instruction& instruction) {
    if (++t.steps > most_steps) refuse("it is too long, once its calls are inlined");
    if (instruction.op == spv::OpVariable) {
        initialise(t, instruction.result);
    } else if (instruction.result != 0) {
        t.values[instruction.result] = checked(t.module.type(instruction.type), evaluate(t, instruction));
    } else {
        perform(t, instruction);
    }
}

Word from_bits(Scalar scalar, const UInt& bits) {
    if (scalar == Scalar::Float) return word_of(Float::from_bits(bits));
    return scalar == Scalar::Bool ? word_of(bits != 0) : word_of(bits);
}

UInt to_raw_bits(Scalar scalar, Word word) {
    if (scalar == Scalar::Float) return as<Float>(word).raw_bits();
    return scalar == Scalar::Bool ? select(as<Bool>(word), UInt(1), 0) : as<UInt>(word);
}

UInt to_bits(const Translator& t, Scalar scalar, Word word) {
    return scalar == Scalar::Float && !t.verbatim.contains(word) ? float_bits(as<Float>(word))
                                                                 : to_raw_bits(scalar, word);
}

Words zeros(const Type& type) {
    Words words;
    for (const Leaf& leaf : Layout(type).leaves()) words.push_back(from_bits(leaf.scalar, 0));
    return words;
}

}  // namespace tessera::translator

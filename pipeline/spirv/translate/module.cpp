#include "pipeline/spirv/translate/module.hpp"

#include <algorithm>
#include <set>
#include <spirv-tools/libspirv.hpp>

namespace tessera::translator {

namespace {

constexpr size_t header_words = 5;

struct Reader {
    const uint32_t* next;
    std::vector<Instruction>& instructions;
    std::set<Id> non_semantic_sets{};

    void keep_if_semantic(Instruction instruction) {
        const spv::Op op = instruction.op;
        if (op == spv::OpExtInstImport && instruction.text_at(0).starts_with("NonSemantic.")) {
            non_semantic_sets.insert(instruction.result);
        }
        const bool idle = op == spv::OpNop || op == spv::OpLine || op == spv::OpNoLine ||
                          (op == spv::OpExtInst && non_semantic_sets.contains(instruction[0]));
        if (!idle) instructions.push_back(std::move(instruction));
    }

    static spv_result_t add(void* self, const spv_parsed_instruction_t* parsed) {
        Reader& reader = *static_cast<Reader*>(self);
        const size_t skipped = 1 + (parsed->type_id != 0 ? 1 : 0) + (parsed->result_id != 0 ? 1 : 0);
        Instruction instruction{spv::Op(parsed->opcode),
                                parsed->type_id,
                                parsed->result_id,
                                std::span(reader.next, parsed->num_words).subspan(skipped),
                                {}};
        for (const spv_parsed_operand_t& operand : std::span(parsed->operands, parsed->num_operands)) {
            if (operand.type == SPV_OPERAND_TYPE_ID) instruction.ids.push_back(reader.next[operand.offset]);
        }
        reader.keep_if_semantic(std::move(instruction));
        reader.next += parsed->num_words;
        return SPV_SUCCESS;
    }
};

uint32_t counted(uint64_t words) { return uint32_t(std::min<uint64_t>(words, most_words + 1)); }

void set_elements(Type& type, const Type& element, uint32_t count) {
    type.element = &element;
    type.scalar = element.scalar;
    type.count = count;
    type.words = counted(uint64_t{element.words} * count);
}

}  // namespace

void refuse(const std::string& why) { throw ShaderError(why); }

std::string name_of(spv::Op op) { return std::string("Op") + spvOpcodeString(op); }

Module::Module(std::span<const uint32_t> words) {
    const spvtools::Context context(SPV_ENV_UNIVERSAL_1_6);
    Reader reader{words.data() + header_words, instructions_};
    if (spvBinaryParse(context.CContext(), &reader, words.data(), words.size(), nullptr, Reader::add, nullptr) !=
        SPV_SUCCESS) {
        refuse("its SPIR-V cannot be read");
    }
    for (const Instruction& instruction : instructions_) read(instruction);
}

void Module::read(const Instruction& instruction) {
    if (instruction.result != 0) definitions_[instruction.result] = &instruction;
    switch (instruction.op) {
        case spv::OpName: decorations_[{instruction[0], whole}].name = instruction.text_at(1); break;
        case spv::OpMemberName: decorations_[{instruction[0], instruction[1]}].name = instruction.text_at(2); break;
        case spv::OpDecorate: decorate(instruction[0], whole, instruction.operands.subspan(1)); break;
        case spv::OpMemberDecorate: decorate(instruction[0], instruction[1], instruction.operands.subspan(2)); break;
        case spv::OpFunction: open_function_ = &(functions_[instruction.result] = {instruction.result}); break;
        case spv::OpFunctionParameter: open_function_->parameters.push_back(instruction.result); break;
        case spv::OpLabel:
            if (open_function_->body.empty()) open_function_->body = {&instruction, 1};
            break;
        case spv::OpFunctionEnd: open_function_->body = {open_function_->body.data(), &instruction}; break;
        case spv::OpUndef: read_constant(instruction); break;
        default:
            if (instruction.op >= spv::OpTypeVoid && instruction.op <= spv::OpTypeFunction) read_type(instruction);
            if (instruction.op >= spv::OpConstantTrue && instruction.op <= spv::OpSpecConstantOp) {
                read_constant(instruction);
            }
    }
}

void Module::decorate(Id id, uint32_t member, std::span<const uint32_t> decoration) {
    decorations_[{id, member}].values[spv::Decoration(decoration[0])] = decoration.size() > 1 ? decoration[1] : 0;
}

void Module::read_type(const Instruction& instruction) {
    Type own{instruction.result, instruction.op};
    switch (instruction.op) {
        case spv::OpTypeBool: own.scalar = Scalar::Bool, own.words = 1; break;
        case spv::OpTypeInt: own.scalar = instruction[1] != 0 ? Scalar::Sint : Scalar::Uint, own.words = 1; break;
        case spv::OpTypeFloat: own.scalar = Scalar::Float, own.words = 1; break;
        case spv::OpTypeVector:
        case spv::OpTypeMatrix: set_elements(own, type(instruction[0]), instruction[1]); break;
        case spv::OpTypeArray: set_elements(own, type(instruction[0]), early_constant(instruction[1]).at(0)); break;
        case spv::OpTypeRuntimeArray: set_elements(own, type(instruction[0]), 0); break;
        case spv::OpTypePointer: own.element = &type(instruction[1]); break;
        case spv::OpTypeStruct:
            for (const Id member : instruction.operands) {
                own.members.push_back(&type(member));
                own.words = counted(own.words + type(member).words);
            }
            break;
        case spv::OpTypeImage:
            own.scalar = type(instruction[0]).scalar;
            own.image = {spv::Dim(instruction[1]), instruction[2] == 1, instruction[3] != 0, instruction[4] != 0};
            break;
        case spv::OpTypeSampledImage:
            own.scalar = type(instruction[0]).scalar;
            own.image = type(instruction[0]).image;
            break;
        default: break;
    }
    types_[instruction.result] = std::move(own);
}

void Module::read_constant(const Instruction& instruction) {
    const uint32_t words = type(instruction.type).words;
    if (words > most_words) {
        refuse("it has a constant of more than " + std::to_string(most_words) + " numbers; use a buffer");
    }
    std::vector<uint32_t> bits;
    switch (instruction.op) {
        case spv::OpConstantTrue: bits = {1}; break;
        case spv::OpConstant: bits = {instruction[0]}; break;
        case spv::OpConstantComposite:
        case spv::OpSpecConstantComposite:
            for (const Id part : instruction.operands) {
                if (!constants_.contains(part)) return read_late_constant(instruction);
                std::ranges::copy(constants_.at(part), std::back_inserter(bits));
            }
            break;
        case spv::OpSpecConstantOp: return read_late_constant(instruction);
        default: bits.resize(words);
    }
    constants_[instruction.result] = std::move(bits);
}

void Module::read_late_constant(Instruction instruction) {
    if (instruction.op == spv::OpSpecConstantOp) {
        instruction.op = spv::Op(instruction[0]);
        instruction.operands = instruction.operands.subspan(1);
    } else {
        instruction.op = spv::OpCompositeConstruct;
    }
    late_constants_.push_back(std::move(instruction));
}

const std::vector<uint32_t>& Module::early_constant(Id id) const {
    if (!constants_.contains(id)) {
        refuse("a size in it comes from operations on specialisation constants that SPIRV-Tools cannot fold");
    }
    return constants_.at(id);
}

const std::vector<uint32_t>* Module::constant(Id id) const {
    const auto found = constants_.find(id);
    return found != constants_.end() ? &found->second : nullptr;
}

const Decorations& Module::decorations(Id id, uint32_t member) const {
    static const Decorations none;
    const auto found = decorations_.find({id, member});
    return found != decorations_.end() ? found->second : none;
}

std::vector<const Instruction*> Module::all(spv::Op op) const {
    std::vector<const Instruction*> found;
    for (const Instruction& instruction : instructions_) {
        if (instruction.op == op) found.push_back(&instruction);
    }
    return found;
}

}  // namespace tessera::translator

#include "pipeline/spirv/translate/preparation.hpp"

#include <algorithm>
#include <bit>
#include <spirv-tools/libspirv.hpp>
#include <spirv-tools/optimizer.hpp>

#include "pipeline/spirv/translate/module.hpp"

namespace tessera::translator {

namespace {

/// It takes every version of SPIR-V.
constexpr spv_target_env environment = SPV_ENV_VULKAN_1_3;
constexpr size_t header_length = 5;

constexpr std::array capabilities{
    spv::CapabilityMatrix,
    spv::CapabilityShader,
    spv::CapabilityGeometry,
    spv::CapabilityTessellation,
    spv::CapabilityTessellationPointSize,
    spv::CapabilityGeometryPointSize,
    spv::CapabilityImageGatherExtended,
    spv::CapabilityUniformBufferArrayDynamicIndexing,
    spv::CapabilitySampledImageArrayDynamicIndexing,
    spv::CapabilityStorageBufferArrayDynamicIndexing,
    spv::CapabilityStorageImageArrayDynamicIndexing,
    spv::CapabilityClipDistance,
    spv::CapabilityCullDistance,
    spv::CapabilityImageCubeArray,
    spv::CapabilitySampleRateShading,
    spv::CapabilityInputAttachment,
    spv::CapabilitySampled1D,
    spv::CapabilityImage1D,
    spv::CapabilitySampledBuffer,
    spv::CapabilityImageBuffer,
    spv::CapabilitySampledCubeArray,
    spv::CapabilityStorageImageExtendedFormats,
    spv::CapabilityImageQuery,
    spv::CapabilityDerivativeControl,
    spv::CapabilityInterpolationFunction,
    spv::CapabilityTransformFeedback,
    spv::CapabilityStorageImageReadWithoutFormat,
    spv::CapabilityStorageImageWriteWithoutFormat,
    spv::CapabilityGroupNonUniform,
    spv::CapabilityGroupNonUniformVote,
    spv::CapabilityGroupNonUniformBallot,
    spv::CapabilityDeviceGroup,
    spv::CapabilityMultiView,
    spv::CapabilityDemoteToHelperInvocation,
};

/// Calls visit(op, words) for each instruction of a valid module.
void for_each_instruction(std::span<const uint32_t> words, auto visit) {
    for (size_t at = header_length; at < words.size(); at += words[at] >> spv::WordCountShift) {
        visit(spv::Op(words[at] & spv::OpCodeMask), words.subspan(at, words[at] >> spv::WordCountShift));
    }
}

/// Keeps the first message, as one line.
spvtools::MessageConsumer keep_in(std::string& kept) {
    return
        [&kept](spv_message_level_t level, const char* /*source*/, const spv_position_t& /*at*/, const char* message) {
            if (level > SPV_MSG_ERROR || !kept.empty()) return;
            kept = message;
            kept.erase(kept.find_last_not_of('\n') + 1);
            std::ranges::replace(kept, '\n', ' ');
        };
}

/// Empty if there is none.
std::string first_fault(std::span<const uint32_t> words) {
    std::string fault;
    spvtools::SpirvTools tools(environment);
    tools.SetMessageConsumer(keep_in(fault));
    spvtools::ValidatorOptions options;
    options.SetScalarBlockLayout(true);
    options.SetAllowLocalSizeId(true);
    if (tools.Validate(words.data(), words.size(), options)) return {};
    return fault.empty() ? "SPIRV-Tools gives no reason" : fault;
}

/// With ordinary inputs and outputs in place of the sample masks.
std::vector<uint32_t> without_sample_masks(std::span<const uint32_t> words) {
    constexpr uint32_t unused_location = 1000;
    std::vector<uint32_t> changed(words.begin(), words.end());
    for_each_instruction(words, [&](spv::Op op, std::span<const uint32_t> own) {
        if (op != spv::OpDecorate || own[2] != spv::DecorationBuiltIn || own[3] != spv::BuiltInSampleMask) return;
        std::ranges::copy(std::array<uint32_t, 2>{spv::DecorationLocation, unused_location},
                          changed.begin() + (&own[2] - words.data()));
    });
    return changed;
}

void validate(std::span<const uint32_t> words) {
    if (words.size() < header_length || words[0] != spv::MagicNumber) refuse("it does not start as SPIR-V does");
    const std::string fault = first_fault(words);
    if (fault.empty()) return;
    // naga makes a sample mask one integer and not an array, and other drivers take that. The rest must still be valid.
    if (fault.starts_with("[VUID-SampleMask-SampleMask-04359]") && first_fault(without_sample_masks(words)).empty()) {
        return;
    }
    refuse("its SPIR-V is not valid: " + fault);
}

void check_capability(std::span<const uint32_t> module, std::span<const uint32_t> instruction) {
    if (std::ranges::count(capabilities, spv::Capability(instruction[1])) > 0) return;
    std::vector<uint32_t> alone(module.begin(), module.begin() + header_length);
    alone.insert(alone.end(), instruction.begin(), instruction.end());
    std::string text;
    spvtools::SpirvTools(environment).Disassemble(alone, &text, SPV_BINARY_TO_TEXT_OPTION_NO_HEADER);
    text.erase(text.find_last_not_of('\n') + 1);
    refuse("it needs the capability " + text.substr(text.rfind(' ') + 1) + ", which Tessera lacks");
}

/// The index in ConstantValue of each specialisation constant's type, by its constant_id.
std::map<uint32_t, size_t> constant_types(std::span<const uint32_t> words) {
    std::map<Id, size_t> types;
    std::map<Id, uint32_t> numbers;
    std::map<uint32_t, size_t> found;
    for_each_instruction(words, [&](spv::Op op, std::span<const uint32_t> own) {
        if (op == spv::OpDecorate && own[2] == spv::DecorationSpecId) numbers[own[1]] = own[3];
        if (op == spv::OpTypeBool) types[own[1]] = 0;
        if (op == spv::OpTypeInt) types[own[1]] = own[3] != 0 ? 1 : 2;
        if (op == spv::OpTypeFloat) types[own[1]] = 3;
        if (op >= spv::OpSpecConstantTrue && op <= spv::OpSpecConstant && numbers.contains(own[2])) {
            found[numbers[own[2]]] = types[own[1]];
        }
    });
    return found;
}

using ConstantBits = std::unordered_map<uint32_t, std::vector<uint32_t>>;

/// As in Vulkan, constants that the module does not have are ignored.
ConstantBits bits_of(const std::map<uint32_t, ConstantValue>& constants, bool untyped,
                     std::span<const uint32_t> words) {
    static constexpr std::array type_names{"bool", "int32_t", "uint32_t", "float"};
    const auto word = []<class T>(T value) {
        if constexpr (std::is_same_v<T, bool>) {
            return uint32_t{value};
        } else {
            return std::bit_cast<uint32_t>(value);
        }
    };
    ConstantBits bits;
    for (const auto& [number, type] : constant_types(words)) {
        const auto given = constants.find(number);
        if (given == constants.end()) continue;
        if (!untyped && given->second.index() != type) {
            refuse("constant " + std::to_string(number) + " is given as " + type_names.at(given->second.index()) +
                   ", but the shader takes " + type_names.at(type));
        }
        bits[number] = {std::visit(word, given->second)};
    }
    return bits;
}

std::vector<uint32_t> simplify(std::span<const uint32_t> words, const ConstantBits& constants) {
    std::string fault;
    spvtools::Optimizer optimizer(environment);
    optimizer.SetMessageConsumer(keep_in(fault));
    optimizer.RegisterPass(spvtools::CreateFlattenDecorationPass())
        .RegisterPass(spvtools::CreateSetSpecConstantDefaultValuePass(constants))
        .RegisterPass(spvtools::CreateFreezeSpecConstantValuePass())
        .RegisterPass(spvtools::CreateFoldSpecConstantOpAndCompositePass());
    spvtools::OptimizerOptions options;
    options.set_run_validator(false);
    std::vector<uint32_t> simple;
    if (!optimizer.Run(words.data(), words.size(), &simple, options)) refuse("its constants cannot be set: " + fault);
    // A constant may be the length of an array.
    validate(simple);
    return simple;
}

}  // namespace

std::vector<uint32_t> prepare(std::span<const uint32_t> words, const std::map<uint32_t, ConstantValue>& constants,
                              bool untyped) {
    validate(words);
    bool simple = true;
    for_each_instruction(words, [&](spv::Op op, std::span<const uint32_t> instruction) {
        if (op == spv::OpCapability) check_capability(words, instruction);
        simple &= op != spv::OpDecorationGroup && (op < spv::OpSpecConstantTrue || op > spv::OpSpecConstantOp);
    });
    return simple ? std::vector(words.begin(), words.end()) : simplify(words, bits_of(constants, untyped, words));
}

}  // namespace tessera::translator

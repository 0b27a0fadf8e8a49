// What optimisers and other front ends make, and glslang does not.
#include "tests/spirv/kernel.hpp"

namespace tessera::test {
namespace {

/// The blocks start with `%x` loaded, and end by branching to `%end` with `%y` defined.
ShaderSource mapping(const std::string& blocks, const std::string& decorations = "OpDecorate %buffer DescriptorSet 0") {
    return assembled(R"(
        OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main "main" %index
        OpExecutionMode %main LocalSize 8 1 1
        OpDecorate %index BuiltIn LocalInvocationIndex
        OpDecorate %array ArrayStride 4
        OpDecorate %Data Block
        OpMemberDecorate %Data 0 Offset 0
        OpDecorate %buffer Binding 0
        )" + decorations +
                     R"(
        %void = OpTypeVoid
        %bool = OpTypeBool
        %uint = OpTypeInt 32 0
        %float = OpTypeFloat 32
        %pair = OpTypeVector %uint 2
        %function = OpTypeFunction %void
        %array = OpTypeRuntimeArray %uint
        %Data = OpTypeStruct %array
        %DataPointer = OpTypePointer StorageBuffer %Data
        %WordPointer = OpTypePointer StorageBuffer %uint
        %InputPointer = OpTypePointer Input %uint
        %buffer = OpVariable %DataPointer StorageBuffer
        %index = OpVariable %InputPointer Input
        %c0 = OpConstant %uint 0
        %c1 = OpConstant %uint 1
        %c3 = OpConstant %uint 3
        %f2 = OpConstant %float 2
        %nothing = OpUndef %pair
        %main = OpFunction %void None %function
        %start = OpLabel
        %i = OpLoad %uint %index
        %own = OpAccessChain %WordPointer %buffer %c0 %i
        %x = OpLoad %uint %own
        )" + blocks + R"(
        %end = OpLabel
        OpStore %own %y
        OpReturn
        OpFunctionEnd)");
}

const Numbers first_eight{0, 1, 2, 3, 4, 5, 6, 7};

TEST_CASE("phis that swap are copied at once, and values and pointers outlive a divergent loop") {
    const std::string blocks = R"(
        OpBranch %header
        %header = OpLabel
        %a = OpPhi %uint %c0 %start %b %latch
        %b = OpPhi %uint %c3 %start %a %latch
        %k = OpPhi %uint %c0 %start %next %latch
        OpLoopMerge %after %latch None
        OpBranch %body
        %body = OpLabel
        %tripled = OpIMul %uint %k %c3
        %pointer = OpAccessChain %WordPointer %buffer %c0 %k
        %done = OpIEqual %bool %k %x
        OpBranchConditional %done %after %latch
        %latch = OpLabel
        %next = OpIAdd %uint %k %c1
        OpBranch %header
        %after = OpLabel
        %there = OpLoad %uint %pointer
        %sum = OpIAdd %uint %tripled %a
        %y = OpIAdd %uint %sum %there
        OpBranch %end)";
    CHECK(run({mapping(blocks), first_eight}) == Numbers{0, 7, 8, 15, 16, 23, 24, 31});
}

TEST_CASE("a loop of one block works, and so does a value from the only arm that goes on") {
    const std::string blocks = R"(
        %small = OpULessThan %bool %x %c3
        OpSelectionMerge %merge None
        OpBranchConditional %small %early %late
        %early = OpLabel
        OpReturn
        %late = OpLabel
        %less = OpISub %uint %x %c3
        OpBranch %merge
        %merge = OpLabel
        OpBranch %loop
        %loop = OpLabel
        %k = OpPhi %uint %c1 %merge %y %loop
        %y = OpIMul %uint %k %c3
        %more = OpULessThan %bool %y %less
        OpLoopMerge %end %loop None
        OpBranchConditional %more %loop %end)";
    CHECK(run({mapping(blocks), first_eight}) == Numbers{0, 1, 2, 3, 3, 3, 3, 9});
}

TEST_CASE("groups of decorations, dynamic components and remainders with the dividend's sign") {
    const std::string blocks = R"(
        %negative = OpSNegate %uint %x
        %rest = OpSRem %uint %negative %c3
        %real = OpConvertSToF %float %negative
        %real_rest = OpFRem %float %real %f2
        %half = OpQuantizeToF16 %float %real_rest
        %whole = OpConvertFToS %uint %half
        %one = OpVectorInsertDynamic %pair %nothing %rest %c0
        %both = OpCompositeInsert %pair %whole %one 1
        %turned = OpVectorShuffle %pair %both %both 3 0
        %odd = OpBitwiseAnd %uint %x %c1
        %which = OpBitwiseXor %uint %odd %c1
        %picked = OpVectorExtractDynamic %uint %turned %which
        %y = OpSNegate %uint %picked
        OpBranch %end)";
    const std::string group =
        "OpDecorate %group DescriptorSet 0\n %group = OpDecorationGroup\n OpGroupDecorate %group %buffer";
    CHECK(run({mapping(blocks, group), first_eight}) == Numbers{0, 1, 2, 1, 1, 1, 0, 1});
}

TEST_CASE("debugging instructions, initialised shared memory and constants that SPIRV-Tools cannot fold") {
    ShaderSource source = assembled(R"(
        OpCapability Shader
        OpExtension "SPV_KHR_non_semantic_info"
        %notes = OpExtInstImport "NonSemantic.Notes"
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main "main"
        OpExecutionMode %main LocalSize 1 1 1
        %file = OpString "a.comp"
        OpDecorate %Data Block
        OpMemberDecorate %Data 0 Offset 0
        OpDecorate %buffer Binding 0
        OpDecorate %buffer DescriptorSet 0
        OpDecorate %given SpecId 0
        OpDecorate %sum RelaxedPrecision
        %void = OpTypeVoid
        %float = OpTypeFloat 32
        %pair = OpTypeVector %float 2
        %function = OpTypeFunction %void
        %Data = OpTypeStruct %pair
        %DataPointer = OpTypePointer StorageBuffer %Data
        %SharedPointer = OpTypePointer Workgroup %pair
        %buffer = OpVariable %DataPointer StorageBuffer
        %zeros = OpConstantNull %pair
        %shared = OpVariable %SharedPointer Workgroup %zeros
        %given = OpSpecConstant %float 0
        %half = OpSpecConstantOp %float QuantizeToF16 %given
        %both = OpSpecConstantComposite %pair %given %half
        %turned = OpSpecConstantOp %pair VectorShuffle %both %both 1 0
        %first = OpExtInst %void %notes 1 %file
        OpLine %file 1 1
        %main = OpFunction %void None %function
        OpLine %file 2 1
        %start = OpLabel
        %second = OpExtInst %void %notes 2 %first %buffer
        OpBranch %end
        OpNoLine
        %end = OpLabel
        %held = OpLoad %pair %shared
        %sum = OpFAdd %pair %held %turned
        %whole = OpCompositeConstruct %Data %sum
        OpStore %buffer %whole
        OpReturn
        OpFunctionEnd)");
    source.constants[0] = 2048.25F;
    CHECK(run({source, {0, 0}}) == Numbers{bits(2048), bits(2048.25F)});
}

TEST_CASE("a module that is not valid is refused, however it is cut or changed") {
    const ShaderSource good = mapping("%y = OpIAdd %uint %x %c1\n OpBranch %end");
    CHECK(refusal(good) == "not refused");
    CHECK(refusal(mapping("%y = OpFAdd %uint %x %c1\n OpBranch %end"))
              .starts_with("test: its SPIR-V is not valid: Expected floating"));
    for (size_t length = 1; length < good.spirv.size(); ++length) {
        ShaderSource cut = good;
        cut.spirv.resize(length);
        CHECK(refusal(cut) != "not refused");
    }
    size_t refused = 0;
    for (size_t word = 0; word < good.spirv.size(); ++word) {
        ShaderSource changed = good;
        changed.spirv[word] ^= 1U << (word % 3);
        refused += refusal(changed) == "not refused" ? 0 : 1;
    }
    CHECK(refused > good.spirv.size() / 2);
}

}  // namespace
}  // namespace tessera::test

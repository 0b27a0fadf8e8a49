// Valid shaders that are beyond Tessera get a message that says why, and soon.
#include "tests/spirv/kernel.hpp"

namespace tessera::test {
namespace {

TEST_CASE("a capability that Tessera lacks is named") {
    CHECK(refusal(on_data(1, "void main() { data[0] = uint(double(data[1]) / 3); }")) ==
          "test: it needs the capability Float64, which Tessera lacks");
}

TEST_CASE("limits on memory are named") {
    CHECK(refusal(on_data(1, "shared vec4 a[5000]; void main() { a[data[0]].x = 1; }")) ==
          "test: its shared variables take more than the limit of 65536 bytes; use a buffer");
    CHECK(refusal(on_data(1, "void main() { mat4 a[30000][30000]; a[data[0]][0][0].x = 1; }")) ==
          "test: its arrays take more than the limit of 65536 bytes; use a buffer");
    CHECK(refusal(glsl(ShaderStage::Compute, "layout(local_size_x = 64, local_size_y = 64) in; void main() {}")) ==
          "test: its workgroup is 64x64x1, but must have 1 to 1024 invocations");
}

TEST_CASE("calls that multiply without end are refused") {
    std::string text = "void f0() {}\n";
    for (int i = 1; i < 40; ++i) {
        text += "void f" + std::to_string(i) + "() { f" + std::to_string(i - 1) + "(); f" + std::to_string(i - 1) +
                "(); }\n";
    }
    CHECK(refusal(on_data(1, text + "void main() { f39(); }")) == "test: it is too long, once its calls are inlined");
}

TEST_CASE("one of several entry points has to be chosen") {
    ShaderSource source = assembled(R"(
        OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main "first"
        OpEntryPoint GLCompute %other "second"
        OpExecutionMode %main LocalSize 1 1 1
        OpExecutionMode %other LocalSize 2 1 1
        %void = OpTypeVoid
        %function = OpTypeFunction %void
        %main = OpFunction %void None %function
        %a = OpLabel
        OpReturn
        OpFunctionEnd
        %other = OpFunction %void None %function
        %b = OpLabel
        OpReturn
        OpFunctionEnd)");
    CHECK(
        refusal(source) ==
        R"(test: its entry points are "first" (compute), "second" (compute); choose one with `stage` and `entry_point`)");
    source.entry_point = "second";
    CHECK(compile_shader(shared_device(), source).workgroup_size[0] == 2);
}

}  // namespace
}  // namespace tessera::test

// Subgroups, in a workgroup whose last one is not full.
#include "tests/spirv/kernel.hpp"

namespace tessera::test {
namespace {

constexpr uint32_t group_size = 40;

/// The statements set `y` from `x`, the invocation's index.
void check_subgroups(const std::string& statements, const std::function<uint32_t(uint32_t)>& expected) {
    ShaderSource source =
        on_data(group_size, "shared uint board[40]; void main() { uint x = gl_LocalInvocationIndex, y = 0;" +
                                statements + "; data[x] = y; }");
    source.glsl.insert(
        source.glsl.find('\n'),
        "\n#extension GL_KHR_shader_subgroup_vote : require\n#extension GL_KHR_shader_subgroup_ballot : require");
    const Numbers results = run({source, Numbers(group_size)});
    for (uint32_t x = 0; x < group_size; ++x) {
        INFO(statements, " with x = ", x);
        REQUIRE(results[x] == expected(x));
    }
}

TEST_CASE("subgroups are 16 consecutive invocations") {
    check_subgroups("y = gl_NumSubgroups * 1000 + gl_SubgroupID * gl_SubgroupSize + gl_SubgroupInvocationID",
                    [](uint32_t x) { return 3000 + x; });
    check_subgroups("y = gl_SubgroupLtMask.x << 16 | gl_SubgroupGeMask.x | gl_SubgroupGeMask.y",
                    [](uint32_t x) { return 0xFFFFU << x % 16; });
    check_subgroups("y = (gl_SubgroupLeMask.x ^ gl_SubgroupEqMask.x) + gl_SubgroupGtMask.x",
                    [](uint32_t x) { return 0xFFFF - (1U << x % 16); });
}

TEST_CASE("the first invocation on a path is elected") {
    check_subgroups("if (x % 16 > 2 && subgroupElect()) y = 1", [](uint32_t x) { return x % 16 == 3; });
    check_subgroups("while (!subgroupElect()) ++y", [](uint32_t x) { return x % 16; });
}

TEST_CASE("a subgroup's barrier does not wait for the others") {
    check_subgroups(R"(board[x] = x;
        if (gl_SubgroupID == 1) { subgroupMemoryBarrierShared(); subgroupBarrier(); board[x] = 2 * board[x ^ 1]; }
        barrier(); y = board[16 + x % 16])",
                    [](uint32_t x) { return 2 * ((16 + x % 16) ^ 1); });
}

TEST_CASE("only the invocations that exist vote") {
    check_subgroups(
        "y = uint(subgroupAll(x < 40)) + 2 * uint(subgroupAny(x == 17 || x > 40)) + 4 * uint(subgroupAllEqual(vec2(1, "
        "x / 8)))",
        [](uint32_t x) { return x < 16   ? 1
                                : x < 32 ? 3
                                         : 5; });
    check_subgroups("if (x % 2 == 1) y = subgroupBallot(true).x",
                    [](uint32_t x) { return x % 2 * (x < 32 ? 0xAAAA : 0xAA); });
    check_subgroups(
        R"(uvec4 b = subgroupBallot(x % 4 == 1);
        y = subgroupBallotExclusiveBitCount(b) + 10 * subgroupBallotFindLSB(b) + 100 * subgroupBallotFindMSB(b) +
            10000 * uint(subgroupInverseBallot(b) && subgroupBallotBitExtract(b, 5)))",
        [](uint32_t x) { return (x % 16 + 2) / 4 + 10 + (x < 32 ? 1300 : 500) + (x % 4 == 1 ? 10000 : 0); });
    check_subgroups("if (x % 16 > 3) y = 100 * subgroupBroadcastFirst(x) + uint(subgroupBroadcast(float(x), 6))",
                    [](uint32_t x) { return x % 16 > 3 ? 101 * (x / 16 * 16) + 406 : 0; });
}

}  // namespace
}  // namespace tessera::test

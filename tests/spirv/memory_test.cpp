// Variables, buffers, shared memory and atomics.
#include <algorithm>
#include <numeric>

#include "tests/spirv/kernel.hpp"

namespace tessera::test {
namespace {

Numbers counting(size_t count, uint32_t first = 0) {
    Numbers numbers(count);
    std::iota(numbers.begin(), numbers.end(), first);
    return numbers;
}

auto buffer_at_1(const Numbers& numbers) {
    return [=](const Device& device) {
        return std::vector<BindGroupEntry>{
            {1, device.create_buffer(numbers, BufferUsage::Uniform | BufferUsage::Storage)}};
    };
}

TEST_CASE("small and large local arrays take varying and uniform indices, which are clamped") {
    for (const uint32_t size : {4U, 9U, 100U}) {
        const auto expected = [&](uint32_t x) {
            Numbers a(size);
            for (uint32_t i = 0; i < size; i += 2) a[i] = i + x;
            if (x % 2 == 0) a[3] = 1000;
            a[std::min(x, size - 1)] += 7;
            return a[std::min(x / 2, size - 1)] + a[3] + a[size - 1];
        };
        check_map("const uint size = " + std::to_string(size) + R"(;
            struct Cell { bool set; uvec2 pair; };
            uint f(uint x) {
                Cell a[size];
                for (uint i = 0; i < size; i += 2) a[i] = Cell(true, uvec2(0, i + x));
                if (x % 2 == 0) a[n].pair.y = 1000;
                a[x].pair[a[0].set ? 1 : 0] += 7;
                return a[x / 2].pair.y + a[n].pair.y + a[int(x) - 1000].pair.y;
            })",
                  expected, 3);
    }
}

TEST_CASE("a large array is passed by value, and copied only for the lanes that copy it") {
    check_map(
        R"(
        uint spoil(uint a[90], uint i) { a[i] += 1000; return a[i] + a[0]; }
        uint f(uint x) {
            uint a[90], b[90];
            for (uint i = 0; i < 90; ++i) a[i] = i + x, b[i] = 1;
            if (x % 3 == 0) b = a;
            return spoil(a, x % 90) + a[x % 90] + b[89];
        })",
        [](uint32_t x) { return 2 * (x % 90 + x) + (x % 90 == 0 ? 2000 : 1000) + x + (x % 3 == 0 ? 89 + x : 1); });
}

TEST_CASE("a constant table is read by constant, uniform and varying indices") {
    std::string squares = "0";
    for (uint32_t i = 1; i < 300; ++i) squares += ", " + std::to_string(i * i);
    check_map(
        "const uint squares[] = uint[](" + squares +
            "); uint f(uint x) { uint k = 2; return squares[x] + squares[n] + squares[k]; }",
        [](uint32_t x) { return x * x + 81 + 4; }, 9);
}

TEST_CASE("blocks are read at the offsets of std140, row-major matrices too") {
    const std::string text = R"(
        struct Item { float a; uvec3 b; };
        layout(std140, binding = 1) uniform U { uint first; uint spaced[2]; layout(row_major) mat2x3 m; mat3x2 plain; Item items[2]; };
        void main() {
            uint i = gl_LocalInvocationIndex;
            mat2x3 whole = m;
            Item item = items[i];
            uint read[] = uint[](spaced[i], floatBitsToUint(m[i][2]), floatBitsToUint(whole[1][0]), floatBitsToUint(plain[i + 1].y), item.b.z);
            for (uint k = 0; k < 5; ++k) data[5 * i + k] = read[k];
        })";
    // Word k holds k. The members start at words 0, 4, 12, 24 and 36.
    CHECK(run({on_data(2, text), Numbers(10), {1, 1, 1}, buffer_at_1(counting(52))}) ==
          Numbers{4, 20, 13, 29, 42, 8, 21, 13, 33, 50});
}

TEST_CASE("beyond a buffer's end, reads give zeros, and writes and atomics do nothing") {
    const std::string text = R"(
        layout(binding = 1) buffer B { uint header; uvec2 pairs[]; };
        void main() {
            uint i = gl_LocalInvocationIndex, far = data[8];
            pairs[i + 2] = uvec2(9);
            pairs[far - i] = uvec2(8);
            pairs[0x7FFFFFFF + i * far].x = 7;
            data[i] = pairs[i].y + pairs[far].x + atomicAdd(pairs[3 + i].x, 5);
            barrier();
            data[4 + i] = i == 0 ? pairs.length() : i == 1 ? header : pairs[i - 2].x;
        })";
    Numbers data(9);
    data[8] = ~0U;
    CHECK(run({on_data(4, text), data, {1, 1, 1}, buffer_at_1(counting(9, 100))}) ==
          Numbers{103, 105, 9, 0, 3, 100, 102, 104, ~0U});
}

TEST_CASE("barriers order shared memory, which starts as zeros, in a loop and in the largest workgroup") {
    for (const uint32_t size : {24U, 1024U}) {
        const std::string text = R"(
            shared uint sums[gl_WorkGroupSize.x], untouched;
            void main() {
                uint i = gl_LocalInvocationIndex, own[70];
                own[i % 70] = data[gl_GlobalInvocationID.x];
                sums[i] += own[i % 70];
                for (uint reach = 1; reach < gl_WorkGroupSize.x + untouched; reach *= 2) {
                    barrier();
                    uint before = i >= reach ? sums[i - reach] : 0;
                    barrier();
                    sums[i] += before;
                }
                data[gl_GlobalInvocationID.x] = sums[i] - own[i % 70];
            })";
        const Numbers data = counting(size_t{5} * size);
        Numbers expected(data.size());
        for (size_t first = 0; first < data.size(); first += size) {
            std::exclusive_scan(&data[first], &data[first] + size, &expected[first], 0U);
        }
        CHECK(run({on_data(size, text), data, {5, 1, 1}}) == expected);
    }
}

TEST_CASE("atomics combine the invocations of all workgroups") {
    const std::string text = R"(
        layout(binding = 0) buffer Signed { int numbers[]; };
        shared uint count;
        void main() {
            uint i = gl_GlobalInvocationID.x;
            if (atomicAdd(count, 1) == 49) atomicAdd(data[0], 1);
            atomicMax(data[1], i - 1);
            atomicMin(numbers[2], 7 - int(i));
            atomicOr(data[3], 1u << i % 9);
            atomicAnd(data[4], ~(1u << i % 3));
            atomicXor(data[5], i);
            if (atomicCompSwap(data[6], 3, 4) == 3) atomicAdd(data[7], 1);
            if (atomicExchange(data[8], 1) == 0) atomicAdd(data[7], 1);
        })";
    CHECK(run({on_data(50, text), {0, 0, 0, 0, 255, 0, 3, 0, 0}, {41, 1, 1}}) ==
          Numbers{41, ~0U, uint32_t(7 - 2049), 511, 248, 1, 4, 2, 1});
}

TEST_CASE("each invocation knows its place, whatever the workgroup's shape") {
    for (const uint32_t width : {3U, 16U}) {
        const auto source = glsl(ShaderStage::Compute, "layout(local_size_x = " + std::to_string(width) +
                                                           R"(, local_size_y = 2, local_size_z = 3) in;
            layout(binding = 0) buffer Data { uint data[]; };
            void main() {
                uvec3 at = gl_GlobalInvocationID, size = gl_NumWorkGroups * gl_WorkGroupSize;
                data[(at.z * size.y + at.y) * size.x + at.x] += gl_LocalInvocationIndex + 1000 * gl_WorkGroupID.y + 10000 * gl_LocalInvocationID.z;
            })");
        Numbers expected;
        for (uint32_t i = 0; i < 2 * width * 6 * 6; ++i) {
            const uint32_t x = i % (2 * width), y = i / (2 * width) % 6, z = i / (12 * width);
            expected.push_back(x % width + (y % 2 + z % 3 * 2) * width + 1000 * (y / 2) + 10000 * (z % 3));
        }
        CHECK(run({source, Numbers(expected.size()), {2, 3, 2}}) == expected);
    }
}

TEST_CASE("an array of buffers is indexed by what is the same in all lanes") {
    const auto buffers = [](const Device& device) {
        std::vector<BindGroupEntry> entries(3);
        for (uint32_t i = 0; i < 3; ++i) {
            entries[i] = {
                .binding = 1, .resource = device.create_buffer(10 * (i + 1), BufferUsage::Uniform), .element = i};
        }
        return entries;
    };
    const auto source = on_data(2, R"(
        layout(binding = 1) uniform U { uint value; } blocks[3];
        void main() { uint i = gl_GlobalInvocationID.x; data[i] = blocks[data[i]].value + blocks[gl_WorkGroupID.x].value / 10; })");
    CHECK(run({source, {1, 1, 0, 0, 9, 9}, {3, 1, 1}, buffers}) == Numbers{21, 21, 12, 12, 33, 33});
}

TEST_CASE("specialisation constants set values, array lengths and the workgroup's size") {
    ShaderSource source = glsl(ShaderStage::Compute, R"(
        layout(local_size_x_id = 0) in;
        layout(binding = 0) buffer Data { uint data[]; };
        layout(constant_id = 1) const int count = 1;
        layout(constant_id = 2) const bool doubled = false;
        layout(constant_id = 3) const float scale = 1;
        void main() { uint a[count * 2 + 1]; data[gl_LocalInvocationIndex] = uint(a.length() * scale) * (doubled ? 2 : 1); })");
    CHECK(run({source, Numbers(3)}) == Numbers{3, 0, 0});
    source.constants = {{0, 2U}, {1, 3}, {2, true}, {3, 10.0F}, {99, 0}};
    CHECK(run({source, Numbers(3)}) == Numbers{140, 140, 0});
    source.constants[3] = 10;
    CHECK(refusal(source) == "test: constant 3 is given as int32_t, but the shader takes float");
}

TEST_CASE("bits pass through floats unchanged, but a NaN from arithmetic is always the same") {
    const auto source = on_data(1, R"(
        void main() {
            float given = uintBitsToFloat(data[0]);
            data[1] = floatBitsToUint(given);
            data[2] = floatBitsToUint(-(given + 1));
        })");
    CHECK(run({source, {0xFFC01234, 0, 0}}) == Numbers{0xFFC01234, 0xFFC01234, 0x7FC00000});
}

}  // namespace
}  // namespace tessera::test

// Control flow. Each function is written once, in what GLSL and C++ have in common, and is run as both.
#include "tests/spirv/kernel.hpp"

// NOLINTBEGIN(readability-function-cognitive-complexity): tangled code is what is being tested
#define CHECK_AS_BOTH(...)                              \
    for (const uint32_t n : {0U, 5U}) {                 \
        check_map(                                      \
            "uint f(uint x) {" #__VA_ARGS__ "}",        \
            [=](uint32_t x) -> uint32_t {               \
                using uint [[maybe_unused]] = uint32_t; \
                static_cast<void>(n);                   \
                __VA_ARGS__                             \
            },                                          \
            n);                                         \
    }

namespace tessera::test {
namespace {

// clang-format off
TEST_CASE("lanes take their own branches, inside uniform ones and around them") {
    CHECK_AS_BOTH(
        uint y = 1;
        if (x % 3U == 0U) { y = x; if (n > 2U) y += 100U; else y *= 7U; }
        else if (n == 0U || x > 90U) { if ((x & 1U) != 0U && x < 150U) y = 5U; }
        else return 77U;
        return y + n;)
}

TEST_CASE("lanes leave a loop at their own times, with the values that they have then") {
    CHECK_AS_BOTH(
        uint steps = 0;
        for (x += 1U; x != 1U; ++steps) x = x % 2U == 0U ? x / 2U : 3U * x + 1U;
        return steps;)
    CHECK_AS_BOTH(
        uint i = 0;
        uint last = 0;
        do { if (i * i > x) break; last = i * 10U; } while (++i < n + 9U);
        return i + last;)
}

TEST_CASE("break, continue and return work in nested loops") {
    CHECK_AS_BOTH(
        uint sum = 0;
        for (uint i = 0; i < x % 7U + n; ++i) {
            if (i == x % 3U) continue;
            for (uint j = 0; j < 4U; ++j) {
                if (j > i) break;
                if (i * j + x == 101U) return 9999U;
                sum += i * j + 1U;
            }
            if (sum > 60U + n) break;
        }
        return sum;)
}

TEST_CASE("loops that are uniform, constant or too long to unroll give the same inside divergent code") {
    CHECK_AS_BOTH(
        uint a = x;
        uint b = 1;
        uint c = 2;
        if (x % 2U == 1U) for (uint i = 0; i < n; ++i) { uint t = c; c = b; b = a; a += t; }
        for (uint i = 0; i < 3U; ++i) if ((x >> i & 1U) != 0U) c += i;
        for (uint i = 0; i < 500U; ++i) b = b * 3U + i;
        for (uint i = 0; i < n; ++i) if (i == 3U) return a + 1U;
        return a ^ b ^ c;)
}

TEST_CASE("a switch falls through, on varying and on uniform selectors") {
    const std::string cases = R"({
        case 0: y += 1; case 1: y += 10; break; default: y += 100; case 5: if (x > 50) break; y += 1000; case 2: case 3: y *= 2; })";
    const auto in_cpp = [](uint32_t selector, uint32_t x) {
        if (selector < 2) return x + 11 - selector;
        if (selector < 4) return 2 * x;
        const uint32_t y = selector == 5 ? x : x + 100;
        return x > 50 ? y : (y + 1000) * 2;
    };
    check_map("uint f(uint x) { uint y = x; switch (x % 7)" + cases + " return y; }", [&](uint32_t x) { return in_cpp(x % 7, x); });
    for (const uint32_t n : {0U, 3U, 5U, 6U}) {
        check_map("uint f(uint x) { uint y = x; switch (n)" + cases + " return y; }", [&](uint32_t x) { return in_cpp(n, x); }, n);
}
}
// clang-format on

TEST_CASE("a function serves callers with uniform and varying arguments, and writes through its parameters") {
    const auto root = [](uint32_t x) {
        uint32_t r = 0;
        while ((r + 1) * (r + 1) <= x) ++r;
        return r;
    };
    check_map(
        R"(
        uint calls = 0;
        uint root(uint x, out uint rest) {
            ++calls;
            for (uint r = 0;; ++r) if ((r + 1) * (r + 1) > x) { rest = x - r * r; return r; }
        }
        uint f(uint x) {
            uint rests[3] = uint[](0, 0, 0), a = root(n, rests[0]), b = x > 20 ? root(x, rests[1 + x % 2]) : 0, c = root(50, rests[0]);
            return a + 10 * b + 1000 * c + 10000 * rests[1] + 1000000 * calls;
        })",
        [&](uint32_t x) {
            return 3 + 7000 +
                   (x > 20 ? 10 * root(x) + 3000000 + (x % 2 == 0 ? 10000 * (x - root(x) * root(x)) : 0) : 2000000);
        },
        11);
}

TEST_CASE("a long chain of early returns gives each lane its own") {
    std::string text = "uint f(uint x) {";
    for (int i = 0; i < 150; ++i) text += "if (x == " + std::to_string(i) + ") return " + std::to_string(i * i) + ";";
    check_map(text + "return n; }", [](uint32_t x) { return x < 150 ? x * x : 7; }, 7);
}

TEST_CASE("lanes that only pad a packet cannot keep a loop running") {
    const auto source = on_data(3,
                                "void main() { uint i = gl_LocalInvocationIndex; while (i != 2) { i = i < 2 ? i + 1 : "
                                "i; atomicAdd(data[0], 1); } }");
    CHECK(run({source, {0}}) == Numbers{3});
}

}  // namespace
}  // namespace tessera::test
// NOLINTEND(readability-function-cognitive-complexity)

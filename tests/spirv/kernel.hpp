// Small shaders that are compiled for each instruction set, and must give the same on all.
#pragma once

#include <doctest/doctest.h>

#include <bit>
#include <functional>
#include <tessera/compiler.hpp>

#include "tests/support/fixture.hpp"

namespace tessera::test {

using Numbers = std::vector<uint32_t>;

/// GLSL 4.50, without its first line.
ShaderSource glsl(ShaderStage stage, const std::string& text);
inline Shader compiled(ShaderStage stage, const std::string& text) {
    return compile_shader(shared_device(), glsl(stage, text));
}
/// SPIR-V 1.3, which is not validated.
ShaderSource assembled(const std::string& text);

/// One for each instruction set, with one, two or three threads.
const std::vector<Device>& devices();

/// A dispatch on a buffer at binding 0.
struct Kernel {
    ShaderSource source;
    Numbers data;
    std::array<uint32_t, 3> groups{1, 1, 1};
    std::function<std::vector<BindGroupEntry>(const Device&)> more_bindings{};
    Numbers pushed{};
};
/// What it leaves in the buffer.
Numbers run(const Kernel& kernel);

/// A compute shader with this text and `uint data[]`.
ShaderSource on_data(uint32_t invocations, const std::string& text);

/// Runs `uint f(uint x)`, which the text defines, on each of the numbers. It can read `uint n`, which is uniform.
Numbers map(const std::string& text, const Numbers& numbers, uint32_t n = 0);
/// Checks that against the same function in C++, on 0 to 199 in no order.
void check_map(const std::string& text, const std::function<uint32_t(uint32_t)>& expected, uint32_t n = 0);

inline uint32_t bits(float value) { return std::bit_cast<uint32_t>(value); }
inline float real(uint32_t word) { return std::bit_cast<float>(word); }

/// The message with which compiling fails, or "not refused".
std::string refusal(const ShaderSource& source);

}  // namespace tessera::test

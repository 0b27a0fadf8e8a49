// Draws programs into a few pixels of floats.
#pragma once

#include <doctest/doctest.h>

#include <filesystem>
#include <functional>
#include <glm/glm.hpp>
#include <tessera/uniforms.hpp>

#include "tests/support/refusal.hpp"

namespace tessera::compiler_test {

using Color = std::array<float, 4>;

const Device& device();

/// A vertex shader that covers the target, after `declarations`, and then does `statements`.
ShaderSource covering(const std::string& declarations = "", const std::string& statements = "");
ShaderSource fragment(const std::string& text);

struct Drawing {
    std::function<void(Uniforms&)> set_up{};
    uint32_t targets = 1;
    std::function<void(RenderPipelineDescriptor&)> adjust{};
    Viewport viewport{0, 0, 2, 2};
    Texture first_target{};  ///< If not a new one.
};

/// Draws three vertices into targets of 2x2 pixels, and gives their pixels, by rows from the top.
std::vector<Color> draw(const Program& program, const Drawing& drawing = {});
/// The top left pixel of a fragment shader.
Color shade(const std::string& text, const std::function<void(Uniforms&)>& set_up = {});

Texture texture_of(const Color& color);

inline std::string refusal(const std::function<void()>& action) { return test::refusal_of<Error>(action); }
/// The same for compiling a fragment shader called a.frag.
std::string refusal(const std::string& text);

/// It goes with all that it holds.
struct TemporaryFolder {
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    std::filesystem::path path;
};

std::filesystem::path write_file(const std::filesystem::path& path, std::string_view bytes);

inline void check_has(const std::string& text, const std::string& part) {
    INFO(text);
    CHECK_MESSAGE(text.find(part) != std::string::npos, part);
}

}  // namespace tessera::compiler_test

template <>
struct doctest::StringMaker<tessera::compiler_test::Color> {
    static String convert(const tessera::compiler_test::Color& color) {
        return toString(color[0]) + " " + toString(color[1]) + " " + toString(color[2]) + " " + toString(color[3]);
    }
};

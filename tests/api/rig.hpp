// What the API's tests share: a device with a small target, and a way to check a refusal's message.
#pragma once

#include <doctest/doctest.h>

#include <array>
#include <cstring>
#include <functional>
#include <limits>
#include <string>
#include <tessera/device.hpp>
#include <vector>

#include "tests/api/shaders.hpp"

#include "tests/support/refusal.hpp"

namespace tessera::test {

using Bytes = std::vector<uint8_t>;
using Color = std::array<float, 4>;
using Corners = std::array<Color, 3>;
using Record = std::function<void(RenderPass&)>;

inline constexpr Color red{1, 0, 0, 1};
inline constexpr Color green{0, 1, 0, 1};
inline constexpr Color blue{0, 0, 1, 1};
/// As little-endian Rgba8 texels.
inline constexpr uint32_t red_texel = 0xFF0000FF;
inline constexpr uint32_t green_texel = 0xFF00FF00;
inline constexpr uint32_t blue_texel = 0xFFFF0000;
inline constexpr uint32_t white_texel = 0xFFFFFFFF;

/// A counter-clockwise triangle over the whole viewport.
inline constexpr Corners covering{{{-1, -1, 0.5F, 1}, {3, -1, 0.5F, 1}, {-1, 3, 0.5F, 1}}};
/// AddressSanitizer holds on to freed memory and reserves terabytes of addresses, which defeats tests of either.
#ifdef TESSERA_TEST_SANITIZED
inline constexpr bool sanitized = true;
#else
inline constexpr bool sanitized = false;
#endif

inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
inline constexpr float infinity = std::numeric_limits<float>::infinity();

#define REFUSAL(...) ::tessera::test::refusal_of([&] { (void)(__VA_ARGS__); })

/// Checks that `message` is one line, with each of `parts` in that order, and a hint.
void expect(const std::string& message, std::initializer_list<std::string_view> parts);

template <class T>
std::vector<T> elements_of(const Bytes& bytes) {
    std::vector<T> elements(bytes.size() / sizeof(T));
    std::memcpy(elements.data(), bytes.data(), bytes.size());
    return elements;
}
/// 0, 1, 2...
Bytes counting(size_t size);
/// `base`, after `change`.
template <class T>
T with(T base, const auto& change) {
    change(base);
    return base;
}

struct Rig {
    [[nodiscard]] Texture texture(std::string label, Format format = Format::Rgba8Unorm, Extent size = {4, 4},
                                  uint32_t levels = 1, uint32_t samples = 1) const;
    [[nodiscard]] Buffer buffer(std::string label, uint64_t size, BufferUsage usage = {}) const;
    /// Labelled "group", with one entry at binding 0.
    [[nodiscard]] BindGroup group(const decltype(BindGroupEntry::resource)& resource, bool dynamic = false) const;

    /// Labelled "paint", for `target`. It takes positions from slot 0 if the vertex shader has attributes.
    static RenderPipelineDescriptor painting(const Shader& fragment = white(), const Shader& vertex = cover());
    [[nodiscard]] RenderPipeline pipeline(const Shader& fragment = white(), const Shader& vertex = cover()) const;
    /// Labelled "main", which clears `target`.
    [[nodiscard]] RenderPassDescriptor main_pass() const { return {.colors = {{target}}, .label = "main"}; }

    /// Each submits an encoder labelled "frame".
    Fence encode(const std::function<void(CommandEncoder&)>& record) const;
    Fence render(const RenderPassDescriptor& pass, const Record& record = {}) const;
    /// Draws three vertices after `prepare`.
    Fence draw(const RenderPassDescriptor& pass, const RenderPipeline& with, const Record& prepare = {}) const;
    /// Keeps the queue busy until open_gate().
    Fence close_gate() const;
    static void open_gate();

    [[nodiscard]] std::vector<uint32_t> texels(const TextureView& view) const;
    [[nodiscard]] std::vector<uint32_t> top_row() const;
    /// Limits the draws that follow to one column.
    static void column(RenderPass& pass, int x) { pass.set_scissor_rect({x, 0, 1, 4}); }

    explicit Rig(unsigned threads = 2) : device({.threads = threads}) {}
    Rig(const Rig&) = delete;
    Rig& operator=(const Rig&) = delete;
    ~Rig() { open_gate(); }

    Device device;
    Queue queue = device.queue();
    Texture target = texture("target");
};

}  // namespace tessera::test

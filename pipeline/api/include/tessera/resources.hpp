// Buffers, textures, samplers and bind groups. Each is a shared handle: copies name the same object, which lives
// while a handle or unfinished work refers to it. A default-constructed handle is empty.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tessera/core/limits.hpp>
#include <tessera/core/state.hpp>
#include <variant>
#include <vector>

namespace tessera {

namespace detail {

struct BufferObject;
struct TextureObject;
struct ViewObject;
struct SamplerObject;
struct BindGroupObject;
struct QuerySetObject;
struct Access;

template <class Object>
class Handle {
public:
    Handle() = default;
    Handle(const Handle&) = default;
    Handle(Handle&&) noexcept = default;
    Handle& operator=(const Handle&) = default;
    Handle& operator=(Handle&&) noexcept = default;
    // Inlined into the clean-up of a nested descriptor, this makes GCC 12 warn of an uninitialised pointer.
    [[gnu::noinline]] ~Handle() = default;

    explicit operator bool() const { return object_ != nullptr; }
    bool operator==(const Handle&) const = default;

private:
    friend Access;
    std::shared_ptr<Object> object_;
};

}  // namespace detail

inline constexpr uint64_t whole_size = ~uint64_t{0};

enum class BufferUsage : uint8_t { Vertex = 1, Index = 2, Uniform = 4, Storage = 8, Indirect = 16, StreamOutput = 32 };
constexpr BufferUsage operator|(BufferUsage a, BufferUsage b) { return BufferUsage(uint8_t(a) | uint8_t(b)); }

/// A new buffer holds zeros. Any buffer can be copied from, copied to and read back.
struct BufferDescriptor {
    uint64_t size = 0;
    BufferUsage usage{};
    std::string label{};
};

struct BufferSlice;

class Buffer : public detail::Handle<detail::BufferObject> {
public:
    [[nodiscard]] uint64_t size() const;
    [[nodiscard]] BufferUsage usage() const;
    [[nodiscard]] const std::string& label() const;
    /// The range is checked where the slice is used.
    [[nodiscard]] BufferSlice slice(uint64_t offset, uint64_t size = whole_size) const;
};

/// A range of a buffer, in bytes. A whole buffer converts to one.
struct BufferSlice {
    BufferSlice() = default;
    BufferSlice(Buffer whole, uint64_t first = 0, uint64_t bytes = whole_size)
        : buffer(std::move(whole)), offset(first), size(bytes) {}

    Buffer buffer;
    uint64_t offset = 0;
    uint64_t size = whole_size;
    /// Set by CommandEncoder::upload() for 16- and 32-bit integer elements.
    std::optional<IndexFormat> element_format;
};

struct Extent {
    uint32_t width = 1;
    uint32_t height = 1;
    uint32_t depth_or_layers = 1;

    bool operator==(const Extent&) const = default;
};

struct Origin {
    uint32_t x = 0;
    uint32_t y = 0;
    uint32_t z = 0;  ///< Or the layer.
};

enum class TextureDimension : uint8_t { D1, D2, D3 };

/// As a level count: every level down to 1x1. As a view's count: all that are left.
inline constexpr uint32_t all_levels = ~0U;
inline constexpr uint32_t all_layers = ~0U;

/// A new texture holds zeros, or if it is compressed blocks of zeros. It can be put to any use that its format allows.
struct TextureDescriptor {
    Extent size{};
    Format format = Format::Undefined;
    TextureDimension dimension = TextureDimension::D2;
    uint32_t mip_level_count = 1;
    uint32_t sample_count = 1;
    std::string label{};
};

/// The caller's own pixels, to be drawn into or sampled in place. They must outlive the work that uses them.
struct ExternalMemory {
    std::span<std::byte> bytes{};
    size_t bytes_per_row = 0;  ///< A multiple of the texel size; 0 for rows without padding.
};

struct TextureViewDescriptor {
    /// By default the texture's, as an array if the view has several layers.
    std::optional<ViewDimension> dimension{};
    std::optional<Format> format{};  ///< The texture's, or its sRGB or linear twin.
    Aspect aspect = Aspect::All;
    uint32_t base_mip_level = 0;
    uint32_t mip_level_count = all_levels;
    uint32_t base_array_layer = 0;
    uint32_t array_layer_count = all_layers;
    Swizzle swizzle = identity_swizzle;  ///< For shaders that read the view. Nothing can write through a swizzle.
    std::string label{};
};

class TextureView;

class Texture : public detail::Handle<detail::TextureObject> {
public:
    [[nodiscard]] Extent size(uint32_t mip_level = 0) const;
    [[nodiscard]] Format format() const;
    [[nodiscard]] TextureDimension dimension() const;
    [[nodiscard]] uint32_t mip_level_count() const;
    [[nodiscard]] uint32_t sample_count() const;
    [[nodiscard]] const std::string& label() const;
    [[nodiscard]] TextureView create_view(const TextureViewDescriptor& descriptor = {}) const;
};

/// Some levels and layers of a texture. A texture converts to a view of all of it.
class TextureView : public detail::Handle<detail::ViewObject> {
public:
    TextureView() = default;
    TextureView(const Texture& texture);

    [[nodiscard]] Texture texture() const;
    [[nodiscard]] Format format() const;
    /// That of its first level, with its layers or a volume's depth.
    [[nodiscard]] Extent size() const;
};

/// Where a copy starts in a texture, in texels. In a compressed one, a copy covers whole blocks of 4x4; at the edge of
/// a level its size may be rounded up to them, or not.
struct TextureLocation {
    Texture texture{};
    uint32_t mip_level = 0;
    Origin origin{};
    Aspect aspect = Aspect::All;  ///< Depth32FloatStencil8 is copied to or from bytes one aspect at a time.
};

/// How texels lie in a buffer or in the caller's memory. Zeros mean no padding. Compressed rows are rows of blocks.
struct TexelLayout {
    uint64_t bytes_per_row = 0;
    uint32_t rows_per_image = 0;
};

class Sampler : public detail::Handle<detail::SamplerObject> {};

/// For a shader that takes a texture and a sampler at one binding, as GLSL's sampler2D does. It also serves one that
/// takes only either.
struct CombinedTexture {
    TextureView view{};
    Sampler sampler{};
};

struct BindGroupEntry {
    uint32_t binding = 0;
    std::variant<BufferSlice, TextureView, Sampler, CombinedTexture> resource{};
    /// The buffer's range moves by an offset that set_bind_group() gives.
    bool dynamic_offset = false;
    uint32_t element = 0;  ///< A binding that is an array takes an entry for each element that shaders use.
};

/// A bind group has no layout: it fits every pipeline whose shaders find in it what they ask for.
struct BindGroupDescriptor {
    std::vector<BindGroupEntry> entries{};
    std::string label{};
};

class BindGroup : public detail::Handle<detail::BindGroupObject> {};

/// Occlusion queries: exact counts of the samples that passed every test.
class QuerySet : public detail::Handle<detail::QuerySetObject> {
public:
    [[nodiscard]] uint32_t count() const;
};

}  // namespace tessera

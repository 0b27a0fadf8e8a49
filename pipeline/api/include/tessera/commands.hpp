// Recording work. Nothing is drawn or copied until the queue gets the finished command buffer.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <tessera/compute_pipeline.hpp>
#include <tessera/render_pipeline.hpp>
#include <tessera/resources.hpp>
#include <type_traits>
#include <variant>
#include <vector>

namespace tessera {

namespace detail {

struct Recording;
class PassRecorder;
class ComputeRecorder;

/// The bytes of a contiguous range's elements, or of any other plain object.
template <class Data>
std::span<const std::byte> bytes_of(const Data& data) {
    if constexpr (std::ranges::contiguous_range<const Data>) {
        static_assert(std::is_trivially_copyable_v<std::ranges::range_value_t<const Data>>,
                      "elements must be plain data");
        return std::as_bytes(std::span(data));
    } else {
        static_assert(std::is_trivially_copyable_v<Data> && !std::is_pointer_v<Data>,
                      "pass plain data, or a contiguous range of it such as a std::span");
        return std::as_bytes(std::span(&data, 1));
    }
}

template <class Data>
constexpr std::optional<IndexFormat> index_format_of() {
    if constexpr (std::ranges::contiguous_range<const Data>) {
        using Element = std::ranges::range_value_t<const Data>;
        if constexpr (std::is_integral_v<Element> && sizeof(Element) == 2) return IndexFormat::Uint16;
        if constexpr (std::is_integral_v<Element> && sizeof(Element) == 4) return IndexFormat::Uint32;
    }
    return std::nullopt;
}

}  // namespace detail

/// DontCare starts from zeros, and reads nothing.
enum class LoadOp : uint8_t { Load, DontCare };
/// DontCare writes nothing. The attachment keeps its earlier bytes, and reading them is refused until it is written.
enum class StoreOp : uint8_t { Store, DontCare };

/// A colour, linear even for an sRGB attachment.
struct Clear {
    double r = 0;
    double g = 0;
    double b = 0;
    double a = 0;
};
struct ClearDepth {
    float depth = 1;
};
struct ClearStencil {
    uint8_t value = 0;
};

/// The view has one level, and as many layers as the pass.
struct ColorAttachment {
    TextureView view{};
    std::variant<Clear, LoadOp> load{};
    StoreOp store = StoreOp::Store;
    TextureView resolve_target{};  ///< Gets the mean of each pixel's samples, whatever `store` says.
    uint32_t depth_slice = 0;      ///< For a view of a 3D texture.
};

struct DepthStencilAttachment {
    TextureView view{};
    std::variant<ClearDepth, LoadOp> depth_load{};
    StoreOp depth_store = StoreOp::Store;
    std::variant<ClearStencil, LoadOp> stencil_load{};
    StoreOp stencil_store = StoreOp::Store;
};

/// A stretch of a pass that draws to some of its attachments and reads others at the same pixel, within the tile.
/// It sees everything that earlier subpasses drew.
struct Subpass {
    /// In `inputs`, stands for the depth attachment.
    static constexpr uint32_t depth = ~0U;

    std::vector<uint32_t> colors{};  ///< Indices into the pass's colours, by the pipelines' targets.
    std::vector<uint32_t> inputs{};  ///< Likewise, by the shaders' InputAttachment indices.
};

struct RenderPassDescriptor {
    std::vector<ColorAttachment> colors{};
    DepthStencilAttachment depth_stencil{};  ///< None if its view is empty.
    std::optional<Rect> area{};              ///< Nothing outside it is loaded, cleared, drawn or stored.
    /// With several, each primitive is drawn to the one that its Layer output names, or else to the first.
    uint32_t layers = 1;
    std::vector<Subpass> subpasses{};  ///< By default, one that draws to all the colours.
    QuerySet occlusion_queries{};
    /// Counts what becomes of each draw, for Fence::statistics() and explain(). It slows the pass a little.
    bool statistics = false;
    std::string label{};
};

struct StreamOutputTargets {
    std::vector<BufferSlice> buffers{};  ///< By the pipelines' stream_output. They need BufferUsage::StreamOutput.
    /// If given, gets a StreamCounts when the pass ends: a later pass can hand it to draw_indirect().
    BufferSlice counts{};
};

struct BlitOptions {
    Filter filter = Filter::Nearest;  ///< Linear reads up to a texel around the source, within its level.
    bool flip_x = false;
    bool flip_y = false;
    bool flip_z = false;  ///< Reverses the depths or the layers.
};

/// Records the draws of one pass. State lasts until it is set again or the pass ends; the viewport and the scissor
/// rectangle start as the whole attachment.
class RenderPass {
public:
    RenderPass(const RenderPass&) = delete;
    RenderPass& operator=(const RenderPass&) = delete;

    void set_pipeline(const RenderPipeline& pipeline);
    void set_vertex_buffer(uint32_t slot, const BufferSlice& slice);
    /// Without a format, the indices have the type of the elements that the buffer was made from.
    void set_index_buffer(const BufferSlice& slice, std::optional<IndexFormat> format = {});
    /// Takes one offset for each of the group's dynamic entries, in order of binding.
    void set_bind_group(uint32_t index, const BindGroup& group, std::span<const uint32_t> dynamic_offsets = {});
    void set_bind_group(uint32_t index, const BindGroup& group, std::initializer_list<uint32_t> dynamic_offsets) {
        set_bind_group(index, group, std::span(dynamic_offsets));
    }
    /// Copies `data`, for the PushConstants parameter of later draws' shaders.
    void set_push_constants(const auto& data) { set_push_constant_bytes(detail::bytes_of(data)); }

    void set_viewport(const Viewport& viewport);
    void set_scissor_rect(const Rect& rect);
    void set_blend_constant(const std::array<float, 4>& color);
    void set_stencil_reference(uint8_t reference);
    /// Names the draws that follow, in messages and statistics.
    void set_draw_label(std::string_view label);

    /// Each refuses counts that run past the end of a buffer. An index that names no vertex reads zeros.
    void draw(uint32_t vertex_count, uint32_t instance_count = 1, uint32_t first_vertex = 0,
              uint32_t first_instance = 0);
    void draw_indexed(uint32_t index_count, uint32_t instance_count = 1, uint32_t first_index = 0,
                      int32_t base_vertex = 0, uint32_t first_instance = 0);
    /// The slice starts with DrawArguments, or DrawIndexedArguments, which are read when the pass starts to run.
    void draw_indirect(const BufferSlice& arguments);
    void draw_indexed_indirect(const BufferSlice& arguments);

    /// Each clears a part of the pass's area, in every layer and sample, whatever state is set. `target` is an index
    /// into the subpass's colours. No query counts a clear, but messages and statistics number it as a draw.
    void clear_rect(const Rect& rect, const Clear& color, uint32_t target = 0);
    void clear_rect(const Rect& rect, ClearDepth depth);
    void clear_rect(const Rect& rect, ClearStencil stencil);

    /// Sets query `index` of the pass's occlusion_queries to the count for the draws that `record` makes.
    void occlusion_query(uint32_t index, const std::function<void()>& record);
    /// The draws that `record` makes append their primitives to the buffers, from the start of each slice, as lists.
    /// A primitive that does not fit whole in every buffer is counted and left out.
    void stream_output(const StreamOutputTargets& targets, const std::function<void()>& record);
    /// A pass that draws anything must reach its last subpass before it ends.
    void next_subpass();

private:
    friend detail::Access;
    explicit RenderPass(detail::PassRecorder& recorder) : recorder_(recorder) {}
    void set_push_constant_bytes(std::span<const std::byte> bytes);

    detail::PassRecorder& recorder_;
};

/// Records the dispatches of one pass. Each sees what those before it wrote. State lasts until it is set again or the
/// pass ends.
class ComputePass {
public:
    ComputePass(const ComputePass&) = delete;
    ComputePass& operator=(const ComputePass&) = delete;

    void set_pipeline(const ComputePipeline& pipeline);
    /// Takes one offset for each of the group's dynamic entries, in order of binding.
    void set_bind_group(uint32_t index, const BindGroup& group, std::span<const uint32_t> dynamic_offsets = {});
    void set_bind_group(uint32_t index, const BindGroup& group, std::initializer_list<uint32_t> dynamic_offsets) {
        set_bind_group(index, group, std::span(dynamic_offsets));
    }
    /// Copies `data`, for the push constants of later dispatches' shaders.
    void set_push_constants(const auto& data) { set_push_constant_bytes(detail::bytes_of(data)); }

    /// Runs this many workgroups along each axis, in any order.
    void dispatch(uint32_t x, uint32_t y = 1, uint32_t z = 1);
    /// The slice starts with DispatchArguments, which are read when the dispatch starts to run. If a count is beyond
    /// limits::workgroups, nothing runs.
    void dispatch_indirect(const BufferSlice& arguments);

private:
    friend detail::Access;
    explicit ComputePass(detail::ComputeRecorder& recorder) : recorder_(recorder) {}
    void set_push_constant_bytes(std::span<const std::byte> bytes);

    detail::ComputeRecorder& recorder_;
};

/// Finished commands, to be submitted once.
class CommandBuffer : public detail::Handle<detail::Recording> {};

/// Commands run in the order recorded, and each sees the results of those before it. One thread at a time may use an
/// encoder; different encoders are independent.
class CommandEncoder {
public:
    CommandEncoder(CommandEncoder&&) noexcept = default;
    CommandEncoder& operator=(CommandEncoder&&) noexcept = default;

    /// Calls `record` at once. If it throws, the pass is left out.
    void render_pass(const RenderPassDescriptor& descriptor, const std::function<void(RenderPass&)>& record = {});
    /// Likewise. The label is for messages.
    void compute_pass(std::string_view label, const std::function<void(ComputePass&)>& record);
    void compute_pass(const std::function<void(ComputePass&)>& record) { compute_pass({}, record); }

    /// Copies `data` into memory that belongs to this recording, for any use by its commands. The slice stays valid
    /// however much more is uploaded. It may be called while a pass is being recorded.
    template <class Data>
    BufferSlice upload(const Data& data) {
        BufferSlice slice = upload_bytes(detail::bytes_of(data));
        slice.element_format = detail::index_format_of<Data>();
        return slice;
    }

    /// Copies all of `from` to the start of `to`.
    void copy_buffer_to_buffer(const BufferSlice& from, const BufferSlice& to);
    /// For these two, the texture has one sample, and the slice holds every texel of the box.
    void copy_buffer_to_texture(const BufferSlice& from, const TexelLayout& layout, const TextureLocation& to,
                                Extent size);
    void copy_texture_to_buffer(const TextureLocation& from, const BufferSlice& to, const TexelLayout& layout,
                                Extent size);
    /// The two have one sample count and one format, but for sRGB. The boxes must not overlap.
    void copy_texture_to_texture(const TextureLocation& from, const TextureLocation& to, Extent size);
    /// Stretches one box of texels over another, and converts colours as sampling and drawing do.
    void blit_texture(const TextureLocation& from, Extent from_size, const TextureLocation& to, Extent to_size,
                      const BlitOptions& options = {});
    /// Fills it with zeros.
    void clear_buffer(const BufferSlice& slice);
    /// Fills each level after the first with the area average of the one before, in linear light.
    void generate_mipmaps(const Texture& texture);

    /// The encoder cannot be used afterwards.
    [[nodiscard]] CommandBuffer finish();

private:
    friend detail::Access;
    explicit CommandEncoder(std::shared_ptr<detail::Recording> recording) : recording_(std::move(recording)) {}
    BufferSlice upload_bytes(std::span<const std::byte> bytes);

    std::shared_ptr<detail::Recording> recording_;
};

}  // namespace tessera

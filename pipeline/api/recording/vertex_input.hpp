// The vertex and index buffers that a pass has set, and how far a draw may read them.
#pragma once

#include <array>

#include "pipeline/api/recording/command_list.hpp"

namespace tessera::detail {

constexpr size_t index_size(IndexFormat format) { return format == IndexFormat::Uint16 ? 2 : 4; }

class VertexInput {
public:
    explicit VertexInput(executor::Arena& arena) : arena_(arena) {}

    void set_vertex_buffer(uint32_t slot, const BufferRange& range, const Call& call);
    /// `elements` is the type that the data was made from, if that is known.
    void set_index_buffer(const BufferRange& range, std::optional<IndexFormat> format,
                          std::optional<IndexFormat> elements, const Call& call);
    void pipeline_changed() { changed_ = true; }

    /// Gives the draw its buffers, and refuses it if its arguments read past their ends. Which vertices an index or an
    /// indirect draw names is not known yet: those that are out of range read zeros.
    void update(const PipelineObject& pipeline, const DrawOf& subject, executor::Draw& draw) {
        if (changed_) draw.vertex_buffers = build_table(pipeline, subject);
        const DrawIndexedArguments& arguments = draw.arguments;
        const uint64_t end = end_of(arguments.first_index, arguments.index_count);
        const uint64_t instance_end = end_of(arguments.first_instance, arguments.instance_count);
        if (draw.indexed) {
            if (indices_.buffer == nullptr || end > index_count_) refuse_indices(subject, end);
            draw.indices = indices_.bytes;
            draw.index_format = index_format_;
        } else if (end > vertices_.count) {
            refuse_elements(subject, "vertices", vertices_, end);
        }
        if (instance_end > instances_.count) refuse_elements(subject, "instances", instances_, instance_end);
    }

private:
    /// How many elements there are, and which vertex buffer has no more.
    struct Supply {
        uint64_t count = UINT64_MAX;
        size_t slot = 0;
        uint32_t stride = 0;
    };

    static uint64_t end_of(uint32_t first, uint32_t count) { return count == 0 ? 0 : uint64_t{first} + count; }
    [[nodiscard]] const executor::Bytes* build_table(const PipelineObject& pipeline, const DrawOf& subject);
    [[noreturn]] void refuse_indices(const DrawOf& subject, uint64_t needed) const;
    [[noreturn]] void refuse_elements(const DrawOf& subject, std::string_view what, const Supply& supply,
                                      uint64_t needed) const;

    executor::Arena& arena_;
    std::array<BufferRange, limits::vertex_buffers> slots_{};
    Supply vertices_;
    Supply instances_;
    bool changed_ = true;
    BufferRange indices_;
    IndexFormat index_format_{};
    uint64_t index_count_ = 0;
};

}  // namespace tessera::detail

#include "pipeline/api/recording/buffer_uses.hpp"

#include <algorithm>
#include <cstring>

#include "pipeline/api/recording/vertex_input.hpp"
#include "pipeline/executor/draw_plan.hpp"

namespace tessera::detail {

namespace {

/// Consecutive vertices or instances.
struct Run {
    uint64_t first = 0;
    uint64_t count = 0;
};
constexpr Run every_element{0, uint64_t{1} << 33};

void add_streams(std::vector<BufferUse>& uses, const executor::Draw& draw, StepMode step_mode, const Run& run) {
    const std::vector<StreamLayout>& streams = pipeline_of(draw).streams;
    for (size_t slot = 0; slot < streams.size(); ++slot) {
        const StreamLayout& stream = streams[slot];
        if (stream.step_mode != step_mode || stream.end == 0) continue;
        const ByteRange bound = ByteRange::of(draw.vertex_buffers[slot]);
        const uint64_t last = run.first + run.count - 1;
        uses.push_back(
            {bound.part(run.first * stream.stride + stream.begin, last * stream.stride + stream.end), "vertices"});
    }
}

/// `elements` are the draw's indices if it has any, and otherwise its vertices.
std::vector<BufferUse> list_uses(const executor::Draw& draw, const Run& elements, const Run& instances,
                                 const std::vector<Run>& indexed_vertices) {
    std::vector<BufferUse> uses;
    if (is_clear(draw)) return uses;
    if (draw.indirect != nullptr) {
        uses.push_back({ByteRange::of(draw.indirect, indirect_size(draw.indexed)), "indirect arguments"});
    }
    if (elements.count == 0 || instances.count == 0) return uses;
    for (size_t stage = 0; stage < stage_count; ++stage) {
        add_binding_uses(uses, pipeline_of(draw).stages[stage], draw.bindings[stage]);
    }
    add_streams(uses, draw, StepMode::Instance, instances);
    if (!draw.indexed) {
        add_streams(uses, draw, StepMode::Vertex, elements);
        return uses;
    }
    const size_t size = index_size(draw.index_format);
    uses.push_back(
        {ByteRange::of(draw.indices).part(elements.first * size, (elements.first + elements.count) * size), "indices"});
    for (const Run& run : indexed_vertices) add_streams(uses, draw, StepMode::Vertex, run);
    return uses;
}

std::vector<BufferUse> list_uses(const executor::Draw& draw, const DrawIndexedArguments& arguments,
                                 const std::vector<Run>& indexed_vertices) {
    return list_uses(draw, {arguments.first_index, arguments.index_count},
                     {arguments.first_instance, arguments.instance_count}, indexed_vertices);
}

template <class T>
T read_as(const std::byte* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

std::vector<Run> vertices_named(const executor::Draw& draw, const DrawIndexedArguments& arguments) {
    const size_t size = index_size(draw.index_format);
    const uint32_t restart = size == 2 ? UINT16_MAX : UINT32_MAX;
    const bool restarts = draw.state->primitive.primitive_restart && !is_list(draw.state->primitive.topology);
    const uint64_t end =
        std::min<uint64_t>(uint64_t{arguments.first_index} + arguments.index_count, draw.indices.size() / size);
    std::vector<uint32_t> vertices;
    for (uint64_t i = arguments.first_index; i < end; ++i) {
        const std::byte* at = &draw.indices[i * size];
        const uint32_t index = size == 2 ? read_as<uint16_t>(at) : read_as<uint32_t>(at);
        if (!restarts || index != restart) vertices.push_back(index + uint32_t(arguments.base_vertex));
    }
    std::ranges::sort(vertices);
    std::vector<Run> runs;
    for (const uint32_t vertex : vertices) {
        if (runs.empty() || vertex > runs.back().first + runs.back().count) runs.push_back({vertex, 0});
        runs.back().count = vertex - runs.back().first + 1;
    }
    return runs;
}

}  // namespace

void add_binding_uses(std::vector<BufferUse>& uses, const StageResources& stage, const Binding* table) {
    for (size_t i = 0; i < stage.list.size(); ++i) {
        const ShaderResource& resource = stage.list[i];
        const bool written = resource.kind == ResourceKind::WritableStorageBuffer;
        if (resource.kind == ResourceKind::UniformBuffer) {
            uses.push_back({ByteRange::of(table[i].data, resource.min_size), "a uniform"});
        }
        if (resource.kind == ResourceKind::StorageBuffer || written) {
            uses.push_back({ByteRange::of(table[i].data, table[i].size), "storage", written});
        }
    }
}

std::vector<BufferUse> possible_uses(const RecordedDispatch& dispatch) {
    std::vector<BufferUse> uses;
    if (dispatch.indirect != nullptr) {
        uses.push_back({ByteRange::of(dispatch.indirect, sizeof(DispatchArguments)), "indirect arguments"});
    }
    if (dispatch.indirect != nullptr || std::ranges::min(dispatch.count) > 0) {
        add_binding_uses(uses, dispatch.pipeline->resources, dispatch.bindings);
    }
    return uses;
}

std::vector<BufferUse> possible_uses(const executor::Draw& draw) {
    if (draw.indirect != nullptr) return list_uses(draw, every_element, every_element, {every_element});
    return list_uses(draw, draw.arguments, {every_element});
}

std::vector<BufferUse> actual_uses(const executor::Draw& draw) {
    const DrawIndexedArguments arguments = arguments_of(draw);
    return list_uses(draw, arguments, draw.indexed ? vertices_named(draw, arguments) : std::vector<Run>());
}

}  // namespace tessera::detail

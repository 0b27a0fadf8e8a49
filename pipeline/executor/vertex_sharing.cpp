#include "pipeline/executor/vertex_sharing.hpp"

#include <algorithm>
#include <atomic>
#include <bitset>

namespace tessera::executor {

namespace {

/// With the bins and the tiles, this keeps a draw of any size within 512 MB.
constexpr size_t most_shared_records = (384 << 20) / sizeof(raster::VertexRecord);
constexpr uint32_t vertices_per_task = 4 * chunk_primitives;
/// Sharing scatters what the tiles read, so it pays only where chunks would shade each vertex this many times.
constexpr double least_repeats = 3.5;

/// Its primitives need nothing but the positions of their vertices to be binned, and nobody counts them.
bool may_share(const PreparedDraw& draw) {
    const PreparedState& state = *draw.state;
    const Program& program = *state.program;
    const Topology topology = state.primitive.topology;
    return draw.command->indexed && !draw.broken_list && draw.arguments.instance_count == 1 &&
           draw.command->counters == nullptr && draw.command->stream_target < 0 &&
           (topology == Topology::TriangleList || topology == Topology::LineList) && !program.vertex_side_effects &&
           !program.evaluation && !program.geometry && program.position >= 0 && !state.primitive.rasterizer_discard &&
           !state.raster.from_polygon_mode && !state.raster.has_extras;
}

/// How many the shortest vertex buffer holds, or 0 if there is none.
uint64_t vertices_in_buffers(const PreparedDraw& draw) {
    uint64_t fewest = UINT64_MAX;
    for (const AttributeFetch& attribute : draw.state->program->attributes) {
        const uint32_t stride = attribute.stream.stride;
        if (attribute.stream.step_mode != StepMode::Vertex || stride == 0) continue;
        fewest =
            std::min(fewest, (draw.command->vertex_buffers[attribute.element.stream].size() + stride - 1) / stride);
    }
    return fewest == UINT64_MAX ? 0 : fewest;
}

/// Estimates from a few stretches of indices how many vertices its chunks would shade.
double vertices_in_chunks(const PreparedDraw& draw) {
    constexpr uint32_t stretches = 3, length = 384;
    size_t distinct = 0;
    for (uint32_t stretch = 1; stretch <= stretches; ++stretch) {
        std::bitset<1 << 13> seen;
        const uint32_t first = draw.arguments.index_count / (stretches + 1) * stretch;
        for (uint32_t i = 0; i < length; ++i) seen.set(draw.index_at(first + i) % seen.size());
        distinct += seen.count();
    }
    return double(distinct) / (stretches * length) * draw.arguments.index_count;
}

}  // namespace

void VertexSharing::choose(std::span<PreparedDraw> draws) {
    chosen_.clear();
    records_ = tasks_ = 0;
    for (PreparedDraw& draw : draws) {
        if (draw.arguments.index_count < large_draw || !may_share(draw)) continue;
        const uint64_t count = vertices_in_buffers(draw);
        const double enough = least_repeats * double(count);
        if (count == 0 || draw.arguments.index_count < enough || vertices_in_chunks(draw) < enough) continue;
        const size_t records = count * (1 + draw.state->program->fragment.records_per_vertex());
        if (records_ + records > most_shared_records) continue;
        chosen_.push_back({&draw, {.count = uint32_t(count)}, records_, tasks_});
        records_ += records;
        tasks_ += (count + vertices_per_task - 1) / vertices_per_task;
    }
}

void VertexSharing::shade(std::span<PreparedDraw> draws, const Kernels& kernels, Workers& workers,
                          PerWorker<GeometryScratch>& scratch) {
    choose(draws);
    const size_t bytes = records_ * sizeof(raster::VertexRecord);
    if (bytes > memory_.capacity()) memory_ = Memory::allocate(bytes).value_or(Memory());
    if (chosen_.empty() || bytes > memory_.capacity()) return;
    for (Chosen& one : chosen_) {
        one.vertices.records = reinterpret_cast<raster::VertexRecord*>(memory_.bytes().data()) + one.first_record;
        one.vertices.positions =
            one.vertices.records + size_t{one.vertices.count} * one.draw->state->program->fragment.records_per_vertex();
    }

    workers.for_each(tasks_, [&](size_t task, unsigned worker) {
        Chosen& one = *std::prev(std::ranges::upper_bound(chosen_, task, {}, &Chosen::first_task));
        const std::atomic_ref clipped(one.clipped);
        const auto first = uint32_t(task - one.first_task) * vertices_per_task;
        const uint32_t end = std::min(first + vertices_per_task, one.vertices.count);
        if (!clipped && !kernels.shade_shared(*one.draw, one.vertices, first, end, scratch[worker])) clipped = true;
    });
    for (const Chosen& one : chosen_) one.draw->shared = one.clipped ? nullptr : &one.vertices;
}

}  // namespace tessera::executor

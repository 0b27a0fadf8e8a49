#include "pipeline/executor/stream_output.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace tessera::executor {

namespace {

void copy_out(const Program& program, const Capture& capture, const uint32_t* words) {
    const size_t vertices = size_t{capture.primitives} * capture.corners, each = program.captured.size();
    for (size_t w = 0; w < each && vertices > 0; ++w) {
        const CapturedWord& word = program.captured[w];
        std::byte* const first = capture.destinations[word.buffer] + word.offset;
        const size_t stride = program.stream_strides[word.buffer];
        for (size_t v = 0; v < vertices; ++v) std::memcpy(first + v * stride, words + v * each + w, sizeof(uint32_t));
    }
}

}  // namespace

void StreamWriter::start(std::span<const StreamTarget> targets) {
    cursors_.clear();
    for (const StreamTarget& target : targets) cursors_.push_back({target, {}});
}

void StreamWriter::place(const PreparedDraw& draw, Capture& capture) {
    const uint32_t offered = std::exchange(capture.primitives, 0);
    if (size_t(draw.command->stream_target) >= cursors_.size()) return;
    Cursor& cursor = cursors_[draw.command->stream_target];
    const auto& strides = draw.state->program->stream_strides;

    capture.primitives = offered;
    for (size_t b = 0; b < strides.size(); ++b) {
        if (strides[b] == 0) continue;
        capture.primitives = uint32_t(
            std::min<size_t>(capture.primitives, cursor.rest.buffers[b].size() / strides[b] / capture.corners));
    }
    for (size_t b = 0; b < strides.size(); ++b) {
        capture.destinations[b] = cursor.rest.buffers[b].data();
        cursor.rest.buffers[b] =
            cursor.rest.buffers[b].subspan(size_t{capture.primitives} * capture.corners * strides[b]);
    }
    const uint32_t dropped = offered - capture.primitives;
    cursor.counts.draw.vertex_count += capture.primitives * capture.corners;
    cursor.counts.primitives_written += capture.primitives;
    cursor.counts.primitives_dropped += std::min(dropped, UINT32_MAX - cursor.counts.primitives_dropped);
    if (DrawCounters* const counters = draw.command->counters) {
        counters->streamed += capture.primitives;
        counters->stream_dropped += dropped;
    }
}

void StreamWriter::write(std::span<const PreparedDraw> draws, std::span<ChunkOutput> chunks, Workers& workers) {
    if (cursors_.empty()) return;
    for (const ChunkOutput& chunk : chunks) {
        for (Capture& capture : chunk.captures.span()) place(draws[capture.draw], capture);
    }
    workers.for_each(chunks.size(), [&](size_t index, unsigned /*worker*/) {
        for (const Capture& capture : chunks[index].captures.span()) {
            copy_out(*draws[capture.draw].state->program, capture,
                     chunks[index].captured_words.data() + capture.first_word);
        }
    });
}

void StreamWriter::finish() const {
    for (const Cursor& cursor : cursors_) {
        if (cursor.rest.counts != nullptr) std::memcpy(cursor.rest.counts, &cursor.counts, sizeof cursor.counts);
    }
}

}  // namespace tessera::executor

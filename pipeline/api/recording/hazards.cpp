#include "pipeline/api/recording/hazards.hpp"

#include <algorithm>

namespace tessera::detail {

namespace {

/// `bytes 0 to 16 of buffer "label"`.
std::string describe(const CommandList& list, const ByteRange& bytes) {
    const BufferObject& buffer = list.buffer_at(bytes.begin);
    const uintptr_t start = ByteRange::of(buffer.bytes()).begin;
    return message("bytes {} to {} of {}", bytes.begin - start, bytes.end - start, buffer);
}

struct Overwrite {
    ByteRange bytes;
    DrawOf earlier;
    DrawOf later;
};

/// Replays a recording's draws and the writes between them, in the order of their calls.
class OverwriteSearch {
public:
    OverwriteSearch(const Recording& recording, bool read_buffers)
        : recording_(recording), next_write_(recording.log.writes.begin()), read_buffers_(read_buffers) {
        for (const BufferWrite& write : recording.log.writes) written_.assign(write.bytes, true);
    }

    std::optional<Overwrite> run() {
        for (const Command& command : recording_.list->commands) {
            std::optional<Overwrite> found;
            if (const auto* pass = std::get_if<PassCommand>(&command)) found = replay_pass(*pass, pass->pass.draws);
            if (const auto* pass = std::get_if<ComputeCommand>(&command)) found = replay_pass(*pass, pass->dispatches);
            if (found) return found;
        }
        return std::nullopt;
    }

private:
    std::optional<Overwrite> replay_pass(const RecordedPass& pass, const auto& draws) {
        for (size_t i = 0; i < draws.size(); ++i) {
            replay_writes(pass.draws_before + i);
            if (std::optional<Overwrite> found = replay_draw({&pass, i}, uses_of(draws[i]))) return found;
        }
        return std::nullopt;
    }

    [[nodiscard]] bool is_written(const BufferUse& use) const { return written_.first_within(use.bytes).has_value(); }

    static std::vector<BufferUse> uses_of(const RecordedDispatch& dispatch) { return possible_uses(dispatch); }
    [[nodiscard]] std::vector<BufferUse> uses_of(const executor::Draw& draw) const {
        std::vector<BufferUse> uses = possible_uses(draw);
        if (read_buffers_ && std::ranges::any_of(uses, [&](const BufferUse& use) { return is_written(use); })) {
            return actual_uses(draw);
        }
        return uses;
    }

    void replay_writes(uint64_t draws) {
        for (; next_write_ != recording_.log.writes.end() && next_write_->draws_before <= draws; ++next_write_) {
            for (const auto& piece : read_.extract(next_write_->bytes)) replaced_.assign(piece.bytes, piece.value);
        }
    }

    std::optional<Overwrite> replay_draw(const DrawOf& draw, const std::vector<BufferUse>& uses) {
        for (const BufferUse& use : uses) {
            if (const auto stale = replaced_.first_within(use.bytes)) {
                return Overwrite{stale->bytes, stale->value, draw};
            }
            if (is_written(use)) read_.assign(use.bytes, draw);
        }
        return std::nullopt;
    }

    const Recording& recording_;
    std::set<BufferWrite>::const_iterator next_write_;
    bool read_buffers_;
    RangeMap<bool> written_;     ///< At any time.
    RangeMap<DrawOf> read_;      ///< By this draw last, and not written since.
    RangeMap<DrawOf> replaced_;  ///< Read by this draw, and then written.
};

/// Stream output is written while the pass runs, so nothing else in the pass may use its bytes.
void check_stream_aliasing(const CommandList& list, const PassCommand& pass) {
    RangeMap<bool> streamed;
    const auto claim = [&](const ByteRange& bytes) {
        if (const auto clash = streamed.first_within(bytes)) {
            refuse("{}: stream output goes twice to {}; give each buffer and count its own range", pass,
                   describe(list, clash->bytes));
        }
        streamed.assign(bytes, true);
    };
    for (const executor::StreamTarget& target : pass.pass.stream_targets) {
        for (const std::span<std::byte> buffer : target.buffers) claim(ByteRange::of(buffer));
        if (target.counts != nullptr) claim(ByteRange::of(target.counts, sizeof(StreamCounts)));
    }
    for (size_t i = 0; i < pass.pass.draws.size(); ++i) {
        for (const BufferUse& use : possible_uses(pass.pass.draws[i])) {
            if (const auto clash = streamed.first_within(use.bytes)) {
                refuse(
                    "{}: it uses {} as {}, but this pass's stream output writes them; use them in a later pass, or "
                    "stream to another buffer",
                    DrawOf{&pass, i}, describe(list, clash->bytes), use.role);
            }
        }
    }
}

}  // namespace

void check_aliasing(const CommandList& list, const PassCommand& pass) {
    if (!pass.pass.stream_targets.empty()) check_stream_aliasing(list, pass);
    const std::vector<executor::Draw>& draws = pass.pass.draws;
    RangeMap<DrawOf> written;
    for (size_t i = 0; i < draws.size(); ++i) {
        if (is_clear(draws[i]) || !pipeline_of(draws[i]).writes_memory) continue;
        for (const BufferUse& use : possible_uses(draws[i])) {
            if (use.written) written.assign(use.bytes, {&pass, i});
        }
    }
    for (size_t i = 0; i < draws.size(); ++i) {
        for (const BufferUse& use : possible_uses(draws[i])) {
            if (const auto clash = written.first_within(use.bytes); clash && !use.written) {
                refuse(
                    "{}: it reads {} as {}, but a shader of {} can write them; read them in a later pass, or bind "
                    "ranges that do not overlap",
                    DrawOf{&pass, i}, describe(list, clash->bytes), use.role, clash->value);
            }
        }
    }
}

void check_aliasing(const CommandList& list, std::span<const BufferUse> uses, const DrawOf& dispatch) {
    for (const BufferUse& write : uses) {
        for (const BufferUse& read : uses) {
            if (const ByteRange clash = write.bytes & read.bytes; write.written && !read.written && !clash.empty()) {
                refuse(
                    "{}: it reads {} as {}, but can also write them through another binding; read them in a later "
                    "dispatch, or bind ranges that do not overlap",
                    dispatch, describe(list, clash), read.role);
            }
        }
    }
}

void check_overwrites(const Recording& recording, const std::function<void()>& finish_queue) {
    const WriteLog& log = recording.log;
    if (log.writes.empty() || log.writes.begin()->draws_before == log.draws) return;
    if (!OverwriteSearch(recording, false).run()) return;
    finish_queue();
    if (const std::optional<Overwrite> found = OverwriteSearch(recording, true).run()) {
        refuse(
            "submit in {}: write_buffer() replaced {} between {} and {}, so both would see the last write; give each "
            "draw its own bytes with encoder.upload(), a dynamic offset or push constants",
            recording, describe(*recording.list, found->bytes), found->earlier, found->later);
    }
}

}  // namespace tessera::detail

// What an encoder has recorded: plain commands, and everything that they point into.
#pragma once

#include <memory>
#include <string_view>
#include <tessera/statistics.hpp>
#include <variant>
#include <vector>

#include "pipeline/api/objects/buffer.hpp"
#include "pipeline/api/objects/compute_pipeline.hpp"
#include "pipeline/api/objects/pipeline.hpp"
#include "pipeline/api/objects/texture.hpp"
#include "pipeline/executor/commands.hpp"
#include "pipeline/executor/dispatch.hpp"
#include "pipeline/executor/recording_memory.hpp"
#include "pipeline/executor/transfer/blit.hpp"
#include "pipeline/executor/transfer/copy.hpp"

namespace tessera::detail {

/// Every recorded draw's state is one of these.
struct RecordedState : executor::DrawState {
    const PipelineObject* pipeline = nullptr;  ///< Null for a clear.
};

inline bool is_clear(const executor::Draw& draw) {
    return static_cast<const RecordedState*>(draw.state)->pipeline == nullptr;
}

inline const PipelineObject& pipeline_of(const executor::Draw& draw) {
    return *static_cast<const RecordedState*>(draw.state)->pipeline;
}

/// What render and compute passes have in common. Here a dispatch counts as a draw.
struct RecordedPass {
    struct DrawLabel {
        size_t first_draw = 0;
        std::string_view text;
    };

    [[nodiscard]] std::string name() const { return labelled(kind, label); }
    [[nodiscard]] std::string_view draw_label(size_t draw) const;

    std::string_view kind;  ///< The command's noun.
    std::string_view label;
    uint64_t draws_before = 0;  ///< As the recording's WriteLog counts them.
    std::vector<DrawLabel> draw_labels{};
};

struct PassCommand : RecordedPass {
    static constexpr std::string_view noun = "render pass";

    executor::RenderPass pass{};
    PassStatistics statistics{};
    std::vector<uint64_t*> queries{};  ///< Set to 0 when the pass starts.
    bool writes_memory = false;        ///< Buffers or textures, by a shader or by stream output.
    bool geometry_reads_textures = false;
};

struct RecordedDispatch : executor::Dispatch {
    const ComputePipelineObject* pipeline = nullptr;
};

struct ComputeCommand : RecordedPass {
    static constexpr std::string_view noun = "compute pass";

    std::vector<RecordedDispatch> dispatches{};
};

/// `draw 3 "label" of render pass "label"`.
std::string draw_name(size_t index, std::string_view label, std::string_view pass_label);

/// A draw or a dispatch, as the subject of a message.
struct DrawOf {
    const RecordedPass* pass = nullptr;
    size_t index = 0;

    [[nodiscard]] std::string name() const;
};

struct ByteCopy {
    std::span<const std::byte> from;
    std::span<std::byte> to;
};
struct ByteClear {
    std::span<std::byte> bytes;
};
struct TextureCopy : executor::TexelCopy {
    executor::ImageRegion written{};  ///< It has no image if the copy goes to bytes.
};
struct MipGeneration {
    const executor::ImageMemory* image = nullptr;
};

using Command =
    std::variant<PassCommand, ComputeCommand, ByteCopy, ByteClear, TextureCopy, executor::Blit, MipGeneration>;

/// Something that a command does to a texture's contents.
struct ContentUse {
    enum Action : uint8_t { Load, Sample, Copy, Write, Discard };

    Action action{};
    TextureObject* texture = nullptr;
    Subresources range;
    std::string_view by{};  ///< A pass's label or, for Copy, the function's name.
    std::string_view pass_kind = PassCommand::noun;
};

class CommandList {
public:
    explicit CommandList(std::shared_ptr<executor::ScratchPool> pool) : scratch(pool->take()), pool_(std::move(pool)) {}
    ~CommandList();
    CommandList(const CommandList&) = delete;
    CommandList& operator=(const CommandList&) = delete;

    /// The buffer that holds a range that some command uses.
    [[nodiscard]] const BufferObject& buffer_at(uintptr_t address) const;

    executor::Scratch scratch;
    std::vector<Command> commands;
    std::vector<ContentUse> content_uses;  ///< In the order in which they happen.
    std::vector<std::shared_ptr<const Object>> retained;
    size_t upload_bytes = 0;

private:
    std::shared_ptr<executor::ScratchPool> pool_;
};

}  // namespace tessera::detail

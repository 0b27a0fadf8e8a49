#include <tessera/commands.hpp>

#include "pipeline/api/recording/compute_recorder.hpp"
#include "pipeline/api/recording/pass_recorder.hpp"
#include "pipeline/api/recording/recording.hpp"
#include "pipeline/api/recording/texel_copies.hpp"

namespace tessera {

using namespace detail;

namespace {

/// One call on an encoder that has not been finished.
struct EncoderCall : Call {
    EncoderCall(const std::shared_ptr<Recording>& pointer, std::string_view name)
        : Call{name, &unfinished(pointer, name)}, recording(*pointer) {}

    static const Recording& unfinished(const std::shared_ptr<Recording>& pointer, std::string_view name) {
        if (!pointer) refuse("{}: the encoder was moved from; use the one that it was moved to", name);
        if (pointer->finished) refuse("{} in {}: finish() was already called; create a new encoder", name, *pointer);
        return *pointer;
    }

    Recording& recording;
};

/// A call that adds a command, which cannot come in the middle of a pass.
struct CommandCall : EncoderCall {
    CommandCall(const std::shared_ptr<Recording>& pointer, std::string_view name) : EncoderCall(pointer, name) {
        if (const RecordedPass* open = recording.open_pass) {
            refuse("{}: {} is still being recorded; call this before or after {}()", *this, *open,
                   open->kind == ComputeCommand::noun ? "compute_pass" : "render_pass");
        }
    }

    [[nodiscard]] BufferRange range(const BufferSlice& slice) const { return recording.use(slice, *this); }
    [[nodiscard]] TextureRegion region(const TextureLocation& location, Extent size,
                                       TextureRegion::Unit unit = TextureRegion::Blocks) const {
        return {recording.use(location.texture, *this), location, size, *this, unit};
    }
    void add(Command command, std::initializer_list<ContentUse> uses = {}) const {
        recording.list->commands.push_back(std::move(command));
        recording.list->content_uses.insert(recording.list->content_uses.end(), uses);
    }
};

}  // namespace

void CommandEncoder::render_pass(const RenderPassDescriptor& descriptor,
                                 const std::function<void(RenderPass&)>& record) {
    const std::shared_ptr<Recording> kept = recording_;  // `record` could move from this encoder.
    const CommandCall call(kept, "render_pass");
    PassRecorder recorder(call.recording, descriptor);
    if (record) {
        auto pass = Access::construct<RenderPass>(recorder);
        record(pass);
    }
    recorder.finish();
}

void CommandEncoder::compute_pass(std::string_view label, const std::function<void(ComputePass&)>& record) {
    const std::shared_ptr<Recording> kept = recording_;  // `record` could move from this encoder.
    const CommandCall call(kept, "compute_pass");
    ComputeRecorder recorder(call.recording, label);
    if (record) {
        auto pass = Access::construct<ComputePass>(recorder);
        record(pass);
    }
    recorder.finish();
}

BufferSlice CommandEncoder::upload_bytes(std::span<const std::byte> bytes) {
    return EncoderCall(recording_, "upload").recording.upload(bytes);
}

void CommandEncoder::copy_buffer_to_buffer(const BufferSlice& from, const BufferSlice& to) {
    const CommandCall call(recording_, "copy_buffer_to_buffer");
    const BufferRange source = call.range(from);
    const BufferRange target = call.range(to);
    const size_t size = source.bytes.size();
    if (size > target.bytes.size()) {
        refuse("{}: {} bytes of {} do not fit in the {} given of {}; slice the source to copy less", call, size,
               *source.buffer, target.bytes.size(), *target.buffer);
    }
    if (source.buffer == target.buffer && runs_overlap(from.offset, size, to.offset, size)) {
        refuse("{}: the {} bytes at offsets {} and {} of {} overlap; copy through another buffer", call, size,
               from.offset, to.offset, *source.buffer);
    }
    call.add(ByteCopy{source.bytes, target.bytes});
}

void CommandEncoder::copy_buffer_to_texture(const BufferSlice& from, const TexelLayout& layout,
                                            const TextureLocation& to, Extent size) {
    const CommandCall call(recording_, "copy_buffer_to_texture");
    const TextureRegion target = call.region(to, size);
    call.add(target.copy_from(call.range(from).bytes, layout), {target.use(ContentUse::Write)});
}

void CommandEncoder::copy_texture_to_buffer(const TextureLocation& from, const BufferSlice& to,
                                            const TexelLayout& layout, Extent size) {
    const CommandCall call(recording_, "copy_texture_to_buffer");
    const TextureRegion source = call.region(from, size);
    call.add(source.copy_to(call.range(to).bytes, layout), {source.use(ContentUse::Copy)});
}

void CommandEncoder::copy_texture_to_texture(const TextureLocation& from, const TextureLocation& to, Extent size) {
    const CommandCall call(recording_, "copy_texture_to_texture");
    const TextureRegion source = call.region(from, size);
    const TextureRegion target = call.region(to, size);
    call.add(source.copy_to(target), {source.use(ContentUse::Copy), target.use(ContentUse::Write)});
}

void CommandEncoder::blit_texture(const TextureLocation& from, Extent from_size, const TextureLocation& to,
                                  Extent to_size, const BlitOptions& options) {
    const CommandCall call(recording_, "blit_texture");
    const TextureRegion source = call.region(from, from_size, TextureRegion::Texels);
    const TextureRegion target = call.region(to, to_size, TextureRegion::Texels);
    call.add(source.blit_to(target, options), {source.use(ContentUse::Copy), target.use(ContentUse::Write)});
}

void CommandEncoder::clear_buffer(const BufferSlice& slice) {
    const CommandCall call(recording_, "clear_buffer");
    call.add(ByteClear{call.range(slice).bytes});
}

void CommandEncoder::generate_mipmaps(const Texture& texture) {
    const CommandCall call(recording_, "generate_mipmaps");
    TextureObject& object = call.recording.use(texture, call);
    const executor::ImageLayout& layout = object.layout();
    if (format_info(layout.format).depth || format_info(layout.format).scalar_type() != ScalarType::Float) {
        refuse("{}: {} is {}, but only normalised and float colours can be averaged; draw each level instead", call,
               object, layout.format);
    }
    if (format_info(layout.format).compressed()) {
        refuse("{}: {} is {}, and nothing here compresses; write each level's blocks instead", call, object,
               layout.format);
    }
    if (layout.levels == 1) return;
    call.add(MipGeneration{&object.image}, {{ContentUse::Copy, &object, {0, 1, 0, layout.layers}, call.function},
                                            {ContentUse::Write, &object, {1, layout.levels - 1, 0, layout.layers}}});
}

CommandBuffer CommandEncoder::finish() {
    CommandCall(recording_, "finish").recording.finish();
    return Access::wrap<CommandBuffer>(recording_);
}

}  // namespace tessera

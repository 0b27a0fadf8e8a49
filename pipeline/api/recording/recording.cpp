#include "pipeline/api/recording/recording.hpp"

#include <algorithm>

namespace tessera::detail {

namespace {

constexpr size_t smallest_upload_block = size_t{4} << 10;
constexpr size_t largest_upload_block = size_t{64} << 10;

}  // namespace

Recording::Recording(Id its_device, std::string its_label, std::shared_ptr<executor::ScratchPool> pool,
                     std::shared_ptr<executor::MemoryPool> upload_pool, std::shared_ptr<OpenLogs> logs)
    : Object("encoder", its_device, std::move(its_label)),
      list(std::make_unique<CommandList>(std::move(pool))),
      upload_pool_(std::move(upload_pool)),
      open_logs_(std::move(logs)) {
    open_logs_->open(log);
}

Recording::~Recording() {
    if (!finished) open_logs_->close(log);
}

void Recording::finish() {
    open_logs_->close(log);
    finished = true;
    upload_block_ = {};
}

void Recording::admit(const BufferObject& buffer) const {
    if (buffer.upload_of != 0 && buffer.upload_of != id) {
        refuse(
            "{}: {} holds what another encoder uploaded, which belongs to that recording; upload it again, or use "
            "create_buffer() for data that lasts",
            *this, buffer);
    }
}

void Recording::admit(const BindGroupObject& group) {
    for (const BoundResource& entry : group.entries) {
        if (entry.buffer) retain(entry.buffer);
    }
}

const std::byte* Recording::use_indirect(const BufferSlice& slice, size_t size, std::string_view type,
                                         const Call& call) {
    const BufferRange range = use(slice, call);
    range.buffer->require_usage(BufferUsage::Indirect, call);
    if (range.bytes.size() < size) {
        refuse("{}: {} bytes of {} are given, but the arguments take {}; fill it with {}", call, range.bytes.size(),
               *range.buffer, size, type);
    }
    if (range.offset() % alignof(uint32_t) != 0) {
        refuse("{}: the offset into {} is {}, but must be a multiple of {}; offsets count bytes", call, *range.buffer,
               range.offset(), alignof(uint32_t));
    }
    return range.bytes.data();
}

Buffer Recording::new_upload_buffer(size_t size) {
    auto buffer = std::make_shared<BufferObject>(
        device, BufferDescriptor{size, every_usage, label.empty() ? "uploads" : "uploads of " + label}, upload_pool_);
    buffer->upload_of = id;
    list->upload_bytes += size;
    return Access::wrap<Buffer>(std::move(buffer));
}

BufferSlice Recording::upload(std::span<const std::byte> bytes) {
    BufferSlice slice({}, 0, bytes.size());
    if (bytes.size() >= largest_upload_block / 2) {
        slice.buffer = new_upload_buffer(bytes.size());
    } else {
        constexpr size_t alignment = executor::Memory::alignment;
        slice.offset = (upload_block_used_ + alignment - 1) / alignment * alignment;
        if (!upload_block_ || slice.offset + bytes.size() > upload_block_.size()) {
            upload_block_ = new_upload_buffer(
                std::clamp(list->upload_bytes + 2 * bytes.size(), smallest_upload_block, largest_upload_block));
            // The gaps between uploads can be read too.
            std::ranges::fill(Access::pointer(upload_block_)->bytes(), std::byte{0});
            slice.offset = 0;
        }
        upload_block_used_ = slice.offset + bytes.size();
        slice.buffer = upload_block_;
    }
    std::copy_n(bytes.data(), bytes.size(), Access::pointer(slice.buffer)->bytes().data() + slice.offset);
    return slice;
}

}  // namespace tessera::detail

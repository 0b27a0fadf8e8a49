#include <algorithm>
#include <tessera/device.hpp>

#include "pipeline/api/device_object.hpp"
#include "pipeline/api/queue/contents.hpp"
#include "pipeline/api/recording/hazards.hpp"
#include "pipeline/api/recording/texel_copies.hpp"

namespace tessera {

using namespace detail;

namespace {

/// What a submission is taken to cost besides its uploads, which lets 16 of them wait.
constexpr size_t submission_cost = executor::Scheduler::budget / 16;
/// What a staged write costs besides its bytes.
constexpr size_t write_cost = 256;

/// A write that has to wait its turn, with its own copy of the caller's bytes.
template <class Copy>
class StagedWrite final : public executor::Job {
public:
    StagedWrite(DeviceObject& device, const Copy& copy, std::shared_ptr<const Object> target)
        : device_(device),
          copy_(copy),
          target_(std::move(target)),
          memory_(allocate_for(*target_, copy.from.size(), device.upload_pool.get())) {
        std::copy_n(copy.from.data(), copy.from.size(), memory_.bytes().data());
        copy_.from = memory_.bytes();
    }
    ~StagedWrite() override { device_.upload_pool->give_back(std::move(memory_)); }
    void run() noexcept override { device_.engine.run(copy_); }

private:
    DeviceObject& device_;
    Copy copy_;
    std::shared_ptr<const Object> target_;
    executor::Memory memory_;
};

/// The caller holds the device's `order`.
template <class Copy>
void write_in_order(DeviceObject& device, const Copy& copy, std::shared_ptr<const Object> target) {
    const size_t cost = copy.from.size() + write_cost;
    if (!device.scheduler.idle()) device.scheduler.make_room(cost);
    if (device.scheduler.idle()) {
        device.engine.run(copy);
    } else {
        device.scheduler.push(std::make_unique<StagedWrite<Copy>>(device, copy, std::move(target)), cost);
    }
}

}  // namespace

Fence Queue::submit(const CommandBuffer& commands) const {
    DeviceObject& device = object_of(*this, "submit");
    Recording& recording = object_of(commands, device.id, "submit");
    auto submission = std::make_shared<Submission>();
    submission->device = Access::pointer(*this);

    const std::scoped_lock lock(device.order);
    if (!recording.list) {
        refuse("submit in {}: its commands were already submitted, and run only once; record them again", recording);
    }
    check_overwrites(recording, [&] { device.scheduler.wait_for_all(); });
    const size_t cost = submission_cost + recording.list->upload_bytes;
    device.scheduler.make_room(cost);
    track_contents(recording.list->content_uses, {"submit", &recording});
    submission->ticket = device.scheduler.push(
        make_submission_job(device.engine, device.failures, std::move(recording.list), submission), cost);
    return Access::wrap<Fence>(std::move(submission));
}

void Queue::write_buffer_bytes(const Buffer& buffer, uint64_t offset, std::span<const std::byte> bytes) const {
    const Call call{"write_buffer"};
    DeviceObject& device = object_of(*this, call);
    const std::span<std::byte> target = object_of(buffer, device.id, call).range(offset, bytes.size(), call);
    const std::scoped_lock lock(device.order);
    device.open_logs->note_write(ByteRange::of(target));
    write_in_order(device, ByteCopy{bytes, target}, Access::pointer(buffer));
}

void Queue::write_texture_bytes(const TextureLocation& to, std::span<const std::byte> bytes, const TexelLayout& layout,
                                std::optional<Extent> size) const {
    const Call call{"write_texture"};
    DeviceObject& device = object_of(*this, call);
    const TextureRegion region(object_of(to.texture, device.id, call), to, size, call);
    const TextureCopy copy = region.copy_from(bytes, layout);
    const std::scoped_lock lock(device.order);
    write_in_order(device, copy, Access::pointer(to.texture));
    track_contents(std::array{region.use(ContentUse::Write)}, call);
}

void Queue::wait_idle() const {
    DeviceObject& device = object_of(*this, "wait_idle");
    device.scheduler.wait_for_all();
    device.failures.throw_first();
}

}  // namespace tessera

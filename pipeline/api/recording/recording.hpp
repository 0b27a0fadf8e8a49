// The object behind an encoder, and then behind its command buffer.
#pragma once

#include <memory>
#include <span>
#include <tessera/commands.hpp>

#include "pipeline/api/objects/bind_group.hpp"
#include "pipeline/api/recording/command_list.hpp"
#include "pipeline/api/recording/write_log.hpp"

namespace tessera::detail {

struct Recording : Object {
    static constexpr std::string_view noun = "command buffer";

    Recording(Id its_device, std::string its_label, std::shared_ptr<executor::ScratchPool> pool,
              std::shared_ptr<executor::MemoryPool> upload_pool, std::shared_ptr<OpenLogs> logs);
    ~Recording();
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;

    /// Keeps the object alive until the commands have run.
    template <class T>
    void retain(const std::shared_ptr<T>& object) {
        if (object->retained_by.is(id)) return;
        admit(*object);
        list->retained.push_back(object);
        object->retained_by.set(id);
    }
    /// Checks the handle and retains its object.
    template <class T>
    T& use(const Handle<T>& handle, const Call& call) {
        T& object = object_of(handle, device, call);
        retain(Access::pointer(handle));
        return object;
    }
    BufferRange use(const BufferSlice& slice, const Call& call) {
        const BufferRange range = range_of(slice, device, call);
        retain(Access::pointer(slice.buffer));
        return range;
    }
    /// The start of a slice that must hold an indirect command's `size` bytes of arguments, whose type is named.
    const std::byte* use_indirect(const BufferSlice& slice, size_t size, std::string_view type, const Call& call);

    [[nodiscard]] RecordedPass start_pass(std::string_view pass_kind, std::string_view pass_label) const {
        return {pass_kind, list->scratch.arena.copy(pass_label), log.draws.load(std::memory_order_relaxed)};
    }
    [[nodiscard]] BufferSlice upload(std::span<const std::byte> bytes);
    void finish();

    const Id id = new_id();
    std::unique_ptr<CommandList> list;  ///< Null once submitted.
    WriteLog log;
    bool finished = false;
    const RecordedPass* open_pass = nullptr;

private:
    void admit(const Object& /*object*/) const {}
    void admit(const BufferObject& buffer) const;
    void admit(const BindGroupObject& group);
    [[nodiscard]] Buffer new_upload_buffer(size_t size);

    std::shared_ptr<executor::MemoryPool> upload_pool_;
    std::shared_ptr<OpenLogs> open_logs_;
    Buffer upload_block_;
    size_t upload_block_used_ = 0;
};

}  // namespace tessera::detail

// What the objects behind the public handles have in common, and the way from a handle to its object.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <tessera/resources.hpp>
#include <utility>

#include "pipeline/api/message.hpp"

namespace tessera::detail {

/// Names a device, a recording or a pass. Unlike an address it is never reused, and it is never 0.
using Id = uint64_t;

inline Id new_id() {
    static std::atomic<Id> last{0};
    return last.fetch_add(1, std::memory_order_relaxed) + 1;
}

/// Remembers the last recording or pass that dealt with an object, so that it does so once, with no look-up.
/// When several threads use the object they overwrite each other's marks, which only repeats some work.
class Stamp {
public:
    [[nodiscard]] bool is(Id id) const { return id_.load(std::memory_order_relaxed) == id; }
    void set(Id id) const { id_.store(id, std::memory_order_relaxed); }

private:
    mutable std::atomic<Id> id_{0};
};

/// Objects do not refer to their device, so they may outlive it, and no cycle can form.
struct Object {
    Object(std::string_view its_kind, Id its_device, std::string its_label)
        : kind(its_kind), device(its_device), label(std::move(its_label)) {}

    [[nodiscard]] std::string name() const { return labelled(kind, label); }

    std::string_view kind;
    Id device;
    std::string label;
    Stamp retained_by;
};

struct Access {
    template <class T>
    static const std::shared_ptr<T>& pointer(const Handle<T>& handle) {
        return handle.object_;
    }
    template <class T>
    static void assign(Handle<T>& handle, std::shared_ptr<T> object) {
        handle.object_ = std::move(object);
    }
    template <class Public, class T>
    static Public wrap(std::shared_ptr<T> object) {
        Public handle;
        assign(handle, std::move(object));
        return handle;
    }
    /// For the public classes that are not handles.
    template <class Public, class Argument>
    static Public construct(Argument&& argument) {
        return Public(std::forward<Argument>(argument));
    }
};

/// The handle's object. `call` is the subject of the message if there is none.
template <class T>
T& object_of(const Handle<T>& handle, const auto& call) {
    if (!handle) refuse("{}: the {} handle is empty; it was default-constructed or moved from", call, T::noun);
    return *Access::pointer(handle);
}

/// The same for an object that `device` must have made.
template <class T>
T& object_of(const Handle<T>& handle, Id device, const auto& call) {
    T& object = object_of(handle, call);
    if (object.device != device) {
        refuse("{}: {} belongs to another device; objects work only with the device that made them", call, object);
    }
    return object;
}

/// A call, and the encoder or pass that it was made on if any, as the subject of a message.
struct Call {
    std::string_view function;
    const Object* object = nullptr;

    [[nodiscard]] std::string name() const {
        return object == nullptr ? std::string(function) : message("{} in {}", function, *object);
    }
};

}  // namespace tessera::detail

// What all of the driver's objects and entry points share. An entry point may throw; its caller gets a VkResult.
#pragma once

#include <vulkan/vk_icd.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <unordered_set>

#include "generated/registry.hpp"
#include "pipeline/api/message.hpp"

/// Defines the struct that a handle points to, so that handles need no casts.
#define TESSERA_HANDLE(Handle, Class)                  \
    struct Handle##_T final : tessera::vulkan::Class { \
        using Class::Class;                            \
    }

namespace tessera::vulkan {

/// For a program's mistake that would otherwise crash it. The message is printed, and the result is VK_ERROR_UNKNOWN.
using detail::refuse;

/// An error that Vulkan has a name for.
struct Failure {
    VkResult result;
};

/// Call it in a handler. It prints the message of an exception that has one.
VkResult result_of_exception() noexcept;

/// The first base of each object that commands are called on. The loader replaces the number with its table.
struct Dispatchable {
    uintptr_t loader_data = ICD_LOADER_MAGIC;
};

/// An object's block starts with the callbacks that will free it.
void* allocate_object(const VkAllocationCallbacks* callbacks, size_t size);
void free_object(void* object) noexcept;

template <class Object>
VkResult create_object(const VkAllocationCallbacks* callbacks, Object** handle, auto&&... arguments) {
    *handle = nullptr;
    std::unique_ptr<void, decltype(&free_object)> block(allocate_object(callbacks, sizeof(Object)), free_object);
    *handle = new (block.get()) Object(std::forward<decltype(arguments)>(arguments)...);
    std::ignore = block.release();
    return VK_SUCCESS;
}

/// The handle may be null.
template <class Object>
void destroy_object(Object* handle) {
    if (handle == nullptr) return;
    handle->~Object();
    free_object(handle);
}

/// An object whose allocation callbacks serve those that are made from it, unless they bring their own.
class Parent {
public:
    explicit Parent(const VkAllocationCallbacks* callbacks) {
        if (callbacks != nullptr) callbacks_ = *callbacks;
    }

    [[nodiscard]] const VkAllocationCallbacks* callbacks(const VkAllocationCallbacks* given) const {
        return given != nullptr || !callbacks_ ? given : &*callbacks_;
    }
    VkResult create(const VkAllocationCallbacks* given, auto** handle, auto&&... arguments) const {
        return create_object(callbacks(given), handle, std::forward<decltype(arguments)>(arguments)...);
    }

private:
    std::optional<VkAllocationCallbacks> callbacks_;
};

/// Owns the objects that are allocated from it.
template <class Handle>
class Pool : Parent {
public:
    using Parent::Parent;
    ~Pool() { clear(); }
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;

    /// Makes all of them, or none. argument(i) is what the constructor of each takes after `shared`.
    void allocate(std::span<Handle> handles, auto& shared, auto argument) {
        std::ranges::fill(handles, nullptr);
        try {
            for (size_t i = 0; i < handles.size(); ++i) {
                create(nullptr, &handles[i], shared, argument(i));
                members_.insert(handles[i]);
            }
        } catch (...) {
            free(handles);
            std::ranges::fill(handles, nullptr);
            throw;
        }
    }
    void free(std::span<const Handle> handles) {
        for (Handle handle : handles) {
            members_.erase(handle);
            destroy_object(handle);
        }
    }
    void clear() {
        for (Handle handle : members_) destroy_object(handle);
        members_.clear();
    }
    [[nodiscard]] const std::unordered_set<Handle>& members() const { return members_; }

private:
    std::unordered_set<Handle> members_;
};

/// The struct of this type in a pNext chain, or null.
template <class Struct>
Struct* find_in_chain(const void* chain, VkStructureType type) {
    auto* link = static_cast<VkBaseOutStructure*>(const_cast<void*>(chain));
    while (link != nullptr && link->sType != type) link = link->pNext;
    return reinterpret_cast<Struct*>(link);
}

/// Answers a query that is made twice: for the count, and then for that many elements.
VkResult enumerate(const auto& all, uint32_t* count, auto* out, auto assign) {
    const auto total = uint32_t(std::size(all));
    *count = out == nullptr ? total : std::min(*count, total);
    for (uint32_t i = 0; out != nullptr && i < *count; ++i) assign(out[i], std::data(all)[i]);
    return *count < total ? VK_INCOMPLETE : VK_SUCCESS;
}
VkResult enumerate(const auto& all, uint32_t* count, auto* out) {
    return enumerate(all, count, out, [](auto& to, const auto& from) { to = from; });
}

}  // namespace tessera::vulkan

#include "pipeline/vulkan/object.hpp"

#include <cstdio>
#include <cstdlib>
#include <system_error>

namespace tessera::vulkan {

namespace {

/// It has the strictest alignment that any object needs, and so keeps it for the object that follows.
struct alignas(Register) BlockHeader {
    PFN_vkFreeFunction free = nullptr;
    void* user_data = nullptr;
};

}  // namespace

VkResult result_of_exception() noexcept {
    try {
        throw;
    } catch (const Failure& failure) {
        return failure.result;
    } catch (const std::bad_alloc&) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    } catch (const std::system_error&) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;  // No thread could be started.
    } catch (const std::exception& error) {
        std::fprintf(stderr, "Tessera: %s\n", error.what());
        return VK_ERROR_UNKNOWN;
    }
}

void* allocate_object(const VkAllocationCallbacks* callbacks, size_t size) {
    constexpr size_t alignment = alignof(BlockHeader);
    const size_t whole = sizeof(BlockHeader) + (size + alignment - 1) / alignment * alignment;
    void* const block = callbacks != nullptr ? callbacks->pfnAllocation(callbacks->pUserData, whole, alignment,
                                                                        VK_SYSTEM_ALLOCATION_SCOPE_OBJECT)
                                             : std::aligned_alloc(alignment, whole);
    if (block == nullptr) throw std::bad_alloc();
    auto* const header = new (block) BlockHeader;
    if (callbacks != nullptr) *header = {callbacks->pfnFree, callbacks->pUserData};
    return header + 1;
}

void free_object(void* object) noexcept {
    BlockHeader* const header = static_cast<BlockHeader*>(object) - 1;
    header->free != nullptr ? header->free(header->user_data, header) : std::free(header);
}

}  // namespace tessera::vulkan

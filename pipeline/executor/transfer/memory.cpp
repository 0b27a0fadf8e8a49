#include "pipeline/executor/transfer/memory.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>

namespace tessera::executor {

namespace {

/// Below this, zeroing heap memory is cheaper than a system call and its page faults.
constexpr size_t smallest_mapping = size_t{128} << 10;
constexpr size_t huge_page = size_t{2} << 20;

}  // namespace

std::optional<Memory> Memory::allocate(size_t size) {
    if (size < smallest_mapping) {
        const size_t padded = (size / alignment + 1) * alignment;
        void* block = std::aligned_alloc(alignment, padded);
        if (block == nullptr) return std::nullopt;
        std::memset(block, 0, padded);
        return Memory(block, 0, {static_cast<std::byte*>(block), size});
    }
    if (size > SIZE_MAX / 2) return std::nullopt;

    // Huge pages back only aligned ranges, so map enough to hold one.
    const bool huge = size >= huge_page;
    const size_t mapped_size = huge ? size + huge_page : size;
    void* block = mmap(nullptr, mapped_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) return std::nullopt;
    void* start = block;
    if (huge) {
        size_t room = mapped_size;
        std::align(huge_page, size, start, room);
#ifdef MADV_HUGEPAGE
        madvise(start, size, MADV_HUGEPAGE);
#endif
    }
    return Memory(block, mapped_size, {static_cast<std::byte*>(start), size});
}

void Memory::Release::operator()(void* block) const {
    if (mapped_size == 0) {
        std::free(block);
    } else {
        munmap(block, mapped_size);
    }
}

}  // namespace tessera::executor

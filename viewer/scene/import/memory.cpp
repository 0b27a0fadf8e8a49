#include "scene/import/memory.hpp"

#include <sys/mman.h>

#include <cstdint>

namespace tessera::scene {
namespace {

/// For the whole units in the range. Advice that is not taken does no harm.
void advise(void* start, size_t size, size_t unit, int advice) {
    const size_t before = -reinterpret_cast<uintptr_t>(start) % unit;
    if (size >= before + unit) madvise(static_cast<char*>(start) + before, (size - before) / unit * unit, advice);
}

}  // namespace

void fetch_pages(void* start, size_t size) {
    constexpr size_t huge_page = size_t{2} << 20;
    constexpr size_t largest_small_page = size_t{64} << 10;
    advise(start, size, huge_page, MADV_HUGEPAGE);
    advise(start, size, largest_small_page, MADV_POPULATE_WRITE);
}

}  // namespace tessera::scene

// A saved entry is its key, a digest of its key and its bytes, their length, and then the bytes.
#include "pipeline/spirv/cache/memory_cache.hpp"

#include "pipeline/spirv/cache/digest.hpp"

namespace tessera::spirv {

namespace {

constexpr size_t saved_header_length = 2 * digest_length + sizeof(uint64_t);

}  // namespace

std::optional<std::string> MemoryCache::read(const std::string& key) const {
    const std::scoped_lock lock(mutex_);
    const auto found = entries_.find(key);
    return found != entries_.end() ? std::optional(found->second) : std::nullopt;
}

void MemoryCache::write(const std::string& key, std::string_view bytes) {
    const std::scoped_lock lock(mutex_);
    if (bytes_ + bytes.size() > most_bytes_) {
        entries_.clear();
        bytes_ = 0;
    }
    if (entries_.try_emplace(key, bytes).second) bytes_ += bytes.size();
}

size_t MemoryCache::saved_size() const {
    const std::scoped_lock lock(mutex_);
    return bytes_ + entries_.size() * saved_header_length;
}

std::string MemoryCache::save(size_t most_bytes) const {
    const std::scoped_lock lock(mutex_);
    std::string saved;
    for (const auto& [key, bytes] : entries_) {
        const uint64_t length = bytes.size();
        if (saved_header_length + length > most_bytes - saved.size()) continue;
        saved.append(key).append(digest({key, bytes}));
        saved.append(reinterpret_cast<const char*>(&length), sizeof length).append(bytes);
    }
    return saved;
}

void MemoryCache::restore(std::string_view saved) {
    while (saved.size() >= saved_header_length) {
        uint64_t length = 0;
        saved.copy(reinterpret_cast<char*>(&length), sizeof length, 2 * digest_length);
        const std::string key(saved.substr(0, digest_length));
        const std::string_view bytes = saved.substr(saved_header_length, length);
        if (saved.substr(digest_length, digest_length) != digest({key, bytes})) return;
        write(key, bytes);
        saved.remove_prefix(saved_header_length + bytes.size());
    }
}

}  // namespace tessera::spirv

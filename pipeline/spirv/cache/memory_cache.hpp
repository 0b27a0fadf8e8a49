// Compiled shaders in memory, which a program can save and hand back in a later run.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>

#include "pipeline/spirv/cache/cache.hpp"

namespace tessera::spirv {

class MemoryCache : public Cache {
public:
    /// It starts afresh when it would hold more than this.
    explicit MemoryCache(size_t most_bytes = SIZE_MAX) : most_bytes_(most_bytes) {}

    [[nodiscard]] std::optional<std::string> read(const std::string& key) const override;
    void write(const std::string& key, std::string_view bytes) override;

    [[nodiscard]] size_t saved_size() const;
    /// As many whole entries as fit.
    [[nodiscard]] std::string save(size_t most_bytes = SIZE_MAX) const;
    /// Adds what save() gave, up to the first entry that is damaged.
    void restore(std::string_view saved);

private:
    mutable std::mutex mutex_;
    std::map<std::string, std::string> entries_;
    size_t bytes_ = 0;
    size_t most_bytes_;
};

}  // namespace tessera::spirv

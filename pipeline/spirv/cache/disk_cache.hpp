// Compiled shaders, kept from one run to the next.
#pragma once

#include <cstdint>
#include <filesystem>

#include "pipeline/spirv/cache/cache.hpp"

namespace tessera::spirv {

/// Threads and processes may share a folder. Nothing here fails.
class DiskCache : public Cache {
public:
    /// Where the environment puts it. Empty if it is turned off.
    static std::filesystem::path default_folder();

    /// With an empty folder it keeps nothing. What was used longest ago goes first.
    explicit DiskCache(std::filesystem::path folder, uint64_t most_bytes = 128 << 20);

    [[nodiscard]] std::optional<std::string> read(const std::string& key) const override;
    void write(const std::string& key, std::string_view bytes) override;

private:
    [[nodiscard]] std::filesystem::path path_of(const std::string& key) const;

    std::filesystem::path folder_;
    uint64_t shelf_bytes_;
};

}  // namespace tessera::spirv

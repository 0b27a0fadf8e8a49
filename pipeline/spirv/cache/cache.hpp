#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tessera::spirv {

/// Bytes by key, where a key is a digest(). Any thread may call it. What cannot be trusted is not found, and what
/// there is no room for is not kept.
class Cache {
public:
    Cache() = default;
    virtual ~Cache() = default;
    Cache(const Cache&) = delete;
    Cache& operator=(const Cache&) = delete;

    [[nodiscard]] virtual std::optional<std::string> read(const std::string& key) const = 0;
    virtual void write(const std::string& key, std::string_view bytes) = 0;
};

}  // namespace tessera::spirv

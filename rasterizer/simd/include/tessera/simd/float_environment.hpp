#pragma once

#include <cstdint>

namespace tessera {

/// While it lives, this thread rounds to nearest, keeps denormals and traps nothing, whatever its caller had set.
class DefaultFloatEnvironment {
public:
    DefaultFloatEnvironment();
    ~DefaultFloatEnvironment();
    DefaultFloatEnvironment(const DefaultFloatEnvironment&) = delete;
    DefaultFloatEnvironment& operator=(const DefaultFloatEnvironment&) = delete;

private:
    uint64_t saved_;
};

}  // namespace tessera

#pragma once

#include <tessera/core/state.hpp>
#include <tessera/simd/lanes.hpp>

namespace tessera::inline TESSERA_TARGET {

/// Where `a` stands to `b` as `how` asks.
template <class T>
TESSERA_INLINE Bool compare(Compare how, const T& a, const T& b) {
    switch (how) {
        case Compare::Never: return false;
        case Compare::Less: return a < b;
        case Compare::Equal: return a == b;
        case Compare::LessEqual: return a <= b;
        case Compare::Greater: return a > b;
        case Compare::NotEqual: return a != b;
        case Compare::GreaterEqual: return a >= b;
        case Compare::Always: break;
    }
    return true;
}

}  // namespace tessera::inline TESSERA_TARGET

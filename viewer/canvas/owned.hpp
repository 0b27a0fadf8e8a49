#pragma once

#include <memory>

namespace tessera::canvas {

template <auto Destroy>
struct Destroyer {
    void operator()(auto* object) const { Destroy(object); }
};

/// Owns an object of a C library.
template <class T, auto Destroy>
using Owned = std::unique_ptr<T, Destroyer<Destroy>>;

}  // namespace tessera::canvas

#pragma once

#include <optional>
#include <tessera/simd/isa.hpp>

namespace tessera::detail {

/// What is wanted, or else what TESSERA_ISA names, or else the fastest. Throws Error for one that cannot run here.
Isa choose_isa(std::optional<Isa> wanted);

}  // namespace tessera::detail

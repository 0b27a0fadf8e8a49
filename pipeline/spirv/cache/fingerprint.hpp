#pragma once

namespace tessera::spirv {

/// Tessera's version, and a hash of the sources on which compiled code depends. fingerprint.cmake defines it.
extern const char* const build_fingerprint;

}  // namespace tessera::spirv

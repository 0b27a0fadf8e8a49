// Compares what stream output wrote.
#pragma once

#include <string>

#include "tests/differential/cases/cases.hpp"

namespace tessera::test {

/// How Tessera's buffer differs from the peer's in what is fixed, or an empty string.
std::string stream_difference(const bench::Bytes& ours, const bench::Bytes& peers, Fixed fixed);

}  // namespace tessera::test

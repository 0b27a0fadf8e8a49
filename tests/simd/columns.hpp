// Inputs for the operations, and a way to run one on many of them.
#pragma once

#include <bit>
#include <string>
#include <vector>

#include "tests/simd/operations.hpp"

namespace tessera::test {

/// One input or output register's words, packet after packet.
using Column = std::vector<uint32_t>;
using Columns = std::vector<Column>;

inline uint32_t bits_of(float value) { return std::bit_cast<uint32_t>(value); }
inline float float_of(uint32_t bits) { return std::bit_cast<float>(bits); }

/// Every pair of special values (zeros, denormals, ties, limits, infinities, NaN), or every triple for three columns;
/// then seeded words, then seeded floats of everyday size. They are the same on every CPU.
Columns awkward_inputs(size_t columns);
/// Seeded floats in low..high.
Columns uniform_inputs(size_t columns, float low, float high, size_t rows = 1024);

/// A last packet that is not full is padded with zeros.
Columns run(const Operation& operation, const Columns& inputs, Format format = Format::Undefined);

/// A line for each operation: its name, and a hash of every bit that it gives for awkward_inputs().
std::vector<std::string> digests(const OperationTable& table);

}  // namespace tessera::test

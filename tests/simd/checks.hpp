// Compares an operation with a plain reference, on every instruction set that this build and this CPU have.
#pragma once

#include <doctest/doctest.h>

#include <cmath>
#include <functional>
#include <limits>

#include "tests/simd/columns.hpp"

namespace tessera::test {

inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

const OperationTable& operations_for(Isa isa);
const Operation& find_operation(std::string_view name, Isa isa = Isa::Portable);

/// The results of an operation. They must be the same on every instruction set.
Columns evaluate(std::string_view name, const Columns& inputs, Format format = Format::Undefined);
/// The same for a function of floats with one result.
float value_of(std::string_view name, std::initializer_list<float> arguments);

/// Reports the first result for which accept(output, row, bits) is false, with its inputs.
using Accept = std::function<bool(size_t output, size_t row, uint32_t bits)>;
void check_results(std::string_view name, const Columns& inputs, const Accept& accept,
                   Format format = Format::Undefined);

/// A packet's input registers, one after another.
using Packet = std::span<const uint32_t>;
/// For operations across lanes: expected(packet, i) is word i of the output registers.
using ExpectedWord = std::function<uint32_t(Packet in, size_t word)>;
void check_packets(std::string_view name, const ExpectedWord& expected, Format format = Format::Undefined);

inline uint32_t word_of(float value) { return std::isnan(value) ? 0x7FC00000 : bits_of(value); }
uint32_t word_of(std::integral auto value) { return uint32_t(value); }

/// For operations that treat each lane alone: the result has the bits of reference(a, b, c), whose arguments are of
/// type T. The reference takes as many arguments as the operation does.
template <class T, class Reference>
void check_exact(std::string_view name, Reference reference, const Columns& inputs) {
    check_results(name, inputs, [&](size_t /*output*/, size_t row, uint32_t bits) {
        const auto in = [&](size_t i) { return std::bit_cast<T>(inputs.at(i)[row]); };
        if constexpr (std::invocable<Reference, T>) {
            return bits == word_of(reference(in(0)));
        } else if constexpr (std::invocable<Reference, T, T>) {
            return bits == word_of(reference(in(0), in(1)));
        } else {
            return bits == word_of(reference(in(0), in(1), in(2)));
        }
    });
}
template <class T>
void check_exact(std::string_view name, auto reference) {
    check_exact<T>(name, reference, awkward_inputs(find_operation(name).inputs));
}

}  // namespace tessera::test

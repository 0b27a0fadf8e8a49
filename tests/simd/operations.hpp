// Every operation on lanes as a plain function of registers, so that one test can run it on each instruction set.
#pragma once

#include <span>
#include <string_view>
#include <tessera/core/format.hpp>
#include <tessera/simd/dispatch.hpp>
#include <tessera/simd/register.hpp>

namespace tessera::test {

/// A vector takes a register for each component, a matrix goes by columns, a Bool is 0 or 1, and NaN is canonical.
struct Operation {
    std::string_view name;
    size_t inputs = 0;
    size_t outputs = 0;
    void (*run)(const Register* in, Register* out, Format format) = nullptr;
    bool takes_format = false;
};

struct OperationTable {
    std::span<const Operation> operations;
};

TESSERA_DECLARE_FOR_EACH_TARGET(const OperationTable, tessera_test_operations);

}  // namespace tessera::test

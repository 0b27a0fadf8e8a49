// Maps an ELF object file into memory, without LLVM.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>

namespace tessera::spirv {

/// The address of a symbol that an object does not define, or null.
using Imports = std::function<const void*(const std::string& name)>;

/// The object must be position-independent, with one function and no data but constants. The result points to that
/// function and owns the memory. Throws Error, or std::bad_alloc.
std::shared_ptr<void> map_function(std::span<const uint8_t> object, const Imports& imports);

}  // namespace tessera::spirv

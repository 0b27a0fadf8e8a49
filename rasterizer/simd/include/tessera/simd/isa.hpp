// The instruction sets that kernels and shaders are compiled for, and the run-time choice among them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace tessera {

enum class Isa : uint8_t { Portable, Neon, Avx2, Avx512 };
inline constexpr size_t isa_count = 4;

/// The name that TESSERA_ISA takes: "portable", "neon", "avx2" or "avx512".
std::string_view isa_name(Isa isa);
std::optional<Isa> parse_isa(std::string_view name);

/// What a compiler calls the least CPU that has it.
std::string_view compiler_cpu_name(Isa isa);

/// What both this build and this CPU can run, slowest first. Never empty.
std::vector<Isa> supported_isas();

}  // namespace tessera

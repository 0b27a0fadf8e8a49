#include <algorithm>
#include <array>
#include <tessera/simd/isa.hpp>

namespace tessera {

namespace {
constexpr std::array<std::string_view, isa_count> names{"portable", "neon", "avx2", "avx512"};
}

std::string_view isa_name(Isa isa) { return names[size_t(isa)]; }

std::optional<Isa> parse_isa(std::string_view name) {
    const auto* const found = std::ranges::find(names, name);
    if (found == names.end()) return std::nullopt;
    return Isa(found - names.begin());
}

std::string_view compiler_cpu_name(Isa isa) {
    constexpr std::array<std::string_view, isa_count> cpus{"generic", "generic", "x86-64-v3", "x86-64-v4"};
    return cpus[size_t(isa)];
}

std::vector<Isa> supported_isas() {
    std::vector<Isa> isas{Isa::Portable};
#ifdef TESSERA_BUILT_NEON
    isas.push_back(Isa::Neon);
#endif
#ifdef TESSERA_BUILT_AVX2
    if (__builtin_cpu_supports("x86-64-v3") != 0) isas.push_back(Isa::Avx2);
#endif
#ifdef TESSERA_BUILT_AVX512
    if (__builtin_cpu_supports("x86-64-v4") != 0) isas.push_back(Isa::Avx512);
#endif
    return isas;
}

}  // namespace tessera

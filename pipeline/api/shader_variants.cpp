#include <array>
#include <span>
#include <string>
#include <string_view>
#include <tessera/shader/variants.hpp>

namespace tessera::detail {

namespace {

void erase_all(std::string& text, std::string_view part) {
    for (size_t at = text.find(part); at != std::string::npos; at = text.find(part, at)) text.erase(at, part.size());
}

/// Removes each `marker` from a mangled name, with the length before it and the serial number after it.
void erase_numbered(std::string& name, std::string_view marker) {
    constexpr std::string_view digits = "0123456789";
    for (size_t at = name.find(marker); at != std::string::npos; at = name.find(marker)) {
        const size_t first = name.find_last_not_of(digits, at - 1) + 1;
        name.erase(first, name.find_first_not_of(digits, at + marker.size()) - first);
    }
}

/// The same for all the builds of a shader. It leaves out whatever could differ among them, so two shaders can share
/// one, as when a single macro defines both.
std::string identity_of(const ShaderVariant& variant) {
    // A mangled name spells out the target's namespace once, at its start, and refers back to it from then on.
    std::string name = variant.entry->name();
    name.erase(0, name.find("reflection"));
    erase_numbered(name, "$_");       // Clang's unnamed types.
    erase_numbered(name, "._anon_");  // GCC's.

    std::string spelling = variant.spelling;
    erase_all(spelling, std::string(isa_name(variant.isa)) + "::");
    return name + spelling;
}

}  // namespace

void adopt_variants(Shader& shader, const ShaderVariant& plain, const ShaderVariant* const* begin,
                    const ShaderVariant* const* end) {
    const std::string identity = identity_of(plain);
    std::array<int, isa_count> matches{};
    for (const ShaderVariant* variant : std::span(begin, end)) {
        if (variant == nullptr || std::string_view(variant->file) != plain.file) continue;
        if (identity_of(*variant) != identity) continue;
        // With two candidates, the plain build is the only one that is sure to be the right shader.
        const auto isa = size_t(variant->isa);
        const ShaderVariant& chosen = ++matches[isa] == 1 ? *variant : plain;
        shader.functions[isa] = chosen.function;
        shader.compiled_for[isa] = chosen.isa;
    }
}

}  // namespace tessera::detail

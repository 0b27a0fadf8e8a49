// Finds the builds of a shader for each instruction set.
//
// CMake's tessera_shader_sources() compiles a file plainly, and again with TESSERA_SHADER_VARIANT for each other
// instruction set. Those extra builds leave a constant record of each shader, which the linker gathers into the table
// TESSERA_SHADER_TABLE. None of their code runs until the device calls a shader, so the program starts on any CPU.
#pragma once

#include <tessera/core/shader_interface.hpp>
#include <tessera/simd/dispatch.hpp>
#include <tessera/simd/target.hpp>
#include <typeinfo>

namespace tessera::detail {

/// One build of one shader.
struct ShaderVariant {
    Isa isa;
    ShaderFunction function;
    // These identify the shader: a lambda's type is unique only within its file, and Clang names it by a number that
    // depends on what else was compiled, but spells it with its line and column.
    const char* file;
    const std::type_info* entry;
    const char* spelling;
};

template <class Entry>
constexpr const char* spelling_of() {
    return __PRETTY_FUNCTION__;
}

/// Gives `shader` the other builds of `plain` that are in the table, which may have gaps that are null.
void adopt_variants(Shader& shader, const ShaderVariant& plain, const ShaderVariant* const* begin,
                    const ShaderVariant* const* end);

}  // namespace tessera::detail

#ifdef TESSERA_SHADER_TABLE
#ifndef __cpp_rtti
#error "tessera_shader_sources() tells shaders apart by typeid: compile this file without -fno-rtti."
#endif
extern "C" const tessera::detail::ShaderVariant* const TESSERA_JOIN(TESSERA_SHADER_TABLE, begin)[];
extern "C" const tessera::detail::ShaderVariant* const TESSERA_JOIN(TESSERA_SHADER_TABLE, end)[];
#endif

namespace tessera::inline TESSERA_TARGET::reflection {

#ifdef TESSERA_SHADER_TABLE
template <class Entry>
static constexpr detail::ShaderVariant this_variant{Isa::TESSERA_TARGET_ISA, &Entry::run, __BASE_FILE__, &typeid(Entry),
                                                    detail::spelling_of<Entry>()};

/// cmake/shader_variants.ld knows this by its name, since GCC ignores a section attribute on a template.
template <class Entry>
[[gnu::used]] static constexpr const detail::ShaderVariant* listed_shader_variant = &this_variant<Entry>;
#endif

/// Fills shader.functions and shader.compiled_for with the builds of Entry::run.
template <class Entry>
void find_variants(Shader& shader) {
    shader.functions.fill(&Entry::run);
    shader.compiled_for.fill(Isa::TESSERA_TARGET_ISA);
#if defined(TESSERA_SHADER_VARIANT)
    [[maybe_unused]] const auto* const instantiated = &listed_shader_variant<Entry>;
#elif defined(TESSERA_SHADER_TABLE)
    detail::adopt_variants(shader, this_variant<Entry>, TESSERA_JOIN(TESSERA_SHADER_TABLE, begin),
                           TESSERA_JOIN(TESSERA_SHADER_TABLE, end));
#endif
}

}  // namespace tessera::inline TESSERA_TARGET::reflection

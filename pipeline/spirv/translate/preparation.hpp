// What SPIRV-Tools does for the translator.
#pragma once

#include <tessera/compiler.hpp>

namespace tessera::translator {

/// Refuses a module that is not valid for Vulkan or needs a capability that Tessera lacks. Returns it with its
/// specialisation constants made plain ones, and without groups of decorations.
std::vector<uint32_t> prepare(std::span<const uint32_t> words, const std::map<uint32_t, ConstantValue>& constants,
                              bool untyped);

}  // namespace tessera::translator

#pragma once

#include <algorithm>
#include <span>
#include <tessera/core/format.hpp>

namespace tessera::test {

/// The formats that kernels read and write: all but Undefined and the compressed ones, which come last.
inline constexpr std::span<const FormatInfo> texel_formats{
    detail::format_table.begin() + 1, std::ranges::find_if(detail::format_table, &FormatInfo::compressed)};

}  // namespace tessera::test

// Finds which series of numbered names could share a name, without spelling out each frame's.
#pragma once

#include <functional>
#include <span>
#include <string>

namespace tessera::viewer {

/// Stands for every frame in a series's name. No sequence is that long.
inline constexpr size_t any_frame = 987'654'321;

/// `name_of` gives the name at any_frame of each series below `count`. `visit` gets groups of two or more series, in
/// order. Series that are not in one group have no name in common.
void visit_alike_series(size_t count, const std::function<std::string(size_t)>& name_of,
                        const std::function<void(std::span<const size_t>)>& visit);

}  // namespace tessera::viewer

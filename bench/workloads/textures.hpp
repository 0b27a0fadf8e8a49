// Square RGBA8 textures made from noise, with all their levels unless they say otherwise. Sizes are powers of two.
#pragma once

#include "bench/frames/frame.hpp"
#include "bench/workloads/random.hpp"

namespace tessera::bench {

/// Mottled bricks of a random colour.
TextureData stone(Random& random, uint32_t size);
/// An array of those.
TextureData stone_layers(Random& random, uint32_t size, uint32_t layers);
/// Tangent-space normals.
TextureData bumps(Random& random, uint32_t size);
/// Different noise in each colour channel, on one face or on a cube's six.
TextureData clouds(Random& random, uint32_t size, ViewDimension dimension = ViewDimension::D2);
/// A ragged green patch in clear surroundings.
TextureData leaves(Random& random, uint32_t size);
/// A pale disc that fades towards its rim.
TextureData puff(Random& random, uint32_t size);

inline constexpr uint32_t atlas_cells = 16;  ///< Along each side.
/// The distance field of a wobbly ring in each cell, with its outline at 0.5. It has one level.
TextureData glyph_distances(Random& random, uint32_t size);

inline constexpr uint32_t small_cell_size = 16;
/// White marks like letters, in cells of that size, of which the first is solid. It has one level.
TextureData bitmap_font(Random& random);

}  // namespace tessera::bench

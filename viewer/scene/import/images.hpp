#pragma once

#include <cstdint>
#include <span>
#include <tessera/image.hpp>

namespace tessera::scene {

/// Decodes any kind of PNG or JPEG, told apart by content, to Rgba8UnormSrgb with straight alpha. Gamma values and
/// colour profiles are ignored, as glTF asks. Throws Error with the cause.
Image decode_image(std::span<const uint8_t> bytes);

}  // namespace tessera::scene

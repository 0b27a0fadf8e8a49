// Steps that bring any format's geometry into the form that Primitive asks for.
#pragma once

#include "scene/model.hpp"

namespace tessera::scene {

/// Rewrites a strip or a fan as a list with the same winding, and drops indices that make no whole line or triangle.
void convert_to_list(Primitive& primitive);

}  // namespace tessera::scene

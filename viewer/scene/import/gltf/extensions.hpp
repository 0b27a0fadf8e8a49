// Which extensions are supported, and what is said of the others.
#pragma once

#include "scene/import/gltf/json.hpp"
#include "scene/import/import.hpp"

namespace tessera::scene::gltf {

/// Throws Error that names those which are required and not supported.
void check_required_extensions(const Json& root);

/// Lists as ignored those that the file declares and are not supported, and warns of any that may change the picture.
/// The materials' ones are warned of only where they have an effect, by the next function.
void note_declared_extensions(const Json& root, Imported& imported);
void note_material_extensions(const Json& material, Imported& imported);

}  // namespace tessera::scene::gltf

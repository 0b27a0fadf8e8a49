// What the reader of each format is given.
#pragma once

#include "scene/import/allowance.hpp"
#include "scene/import/assimp/materials.hpp"

namespace tessera::scene::assimp {

struct Job {
    std::string_view bytes;
    std::string stem;  ///< The file's name without its extension.
    const ModelFolder& folder;
    Imported& imported;
    Model& model;
    Materials& materials;
    Allowance& allowance;

    /// Adds a node without a parent that draws the primitives.
    void add_object(const std::string& name, std::vector<Primitive> primitives) const;
};

void read_fbx(const Job& job);
void read_obj(const Job& job);
void read_ply(const Job& job);
void read_stl(const Job& job);

}  // namespace tessera::scene::assimp

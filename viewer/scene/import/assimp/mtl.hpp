// OBJ's material libraries. Assimp drops a map's scale and offset, lets `Tr` overrule `d`, and cannot say what a
// material left unsaid, so they are read here.
#pragma once

#include <set>

#include "scene/import/assimp/job.hpp"

namespace tessera::scene::assimp {

class MaterialLibrary {
public:
    /// `references` are what follows each `mtllib`: one file's name, or several. One that is missing is a warning.
    MaterialLibrary(const Job& job, const std::vector<std::string>& references);

    /// The model's material for a primitive that follows `usemtl name`. Only those that are asked for read images.
    uint32_t material_for(const std::string& name, const Primitive& primitive);

    struct Entry {
        std::map<std::string, std::string> statements;  ///< By keyword, in lower case.
        bool from_blender = false;
        std::string folder;                                ///< Of its library, from the model's.
        std::array<std::optional<uint32_t>, 2> materials;  ///< Without vertex colours, and with them.
    };

private:
    /// Returns the reason if it cannot.
    std::optional<std::string> load(const std::string& reference);
    void load_all(const std::string& references);

    const Job& job_;
    std::map<std::string, Entry> entries_;
    std::set<std::filesystem::path> loaded_;  ///< A file has any number of names.
    bool complete_;  ///< There are libraries and all were found, so a material that is in none is news.
};

}  // namespace tessera::scene::assimp

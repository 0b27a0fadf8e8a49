// An FBX file's objects and the links between them. Assimp's scene lacks the curves' tangents, the pivots apart from
// the rest, default weights, in-between shapes, levels of detail and most of cameras, joins things by names that need
// not differ, and turns them with the C library's sine. So all but the meshes comes from here.
#pragma once

#include <glm/vec3.hpp>
#include <string>

#include "scene/import/assimp/fbx/records.hpp"

namespace tessera::scene::assimp::fbx {

/// Named values, with those of a template behind them.
class Properties {
public:
    /// In a property's record they follow its name, two types and its flags.
    static constexpr size_t first_value = 4;

    Properties(const Record& owner, const Record& defaults)
        : own_(&owner["Properties70"]), defaults_(&defaults["Properties70"]) {}

    [[nodiscard]] const std::vector<Record>& own() const { return own_->children; }
    [[nodiscard]] bool has(std::string_view name) const { return find(name) != nullptr; }
    [[nodiscard]] bool has_own(std::string_view name) const { return find_in(*own_, name) != nullptr; }
    [[nodiscard]] double number(std::string_view name, double otherwise = 0) const;
    /// A single number stands for three.
    [[nodiscard]] glm::dvec3 vector(std::string_view name, const glm::dvec3& otherwise = glm::dvec3(0)) const;
    [[nodiscard]] std::string_view text(std::string_view name) const;

private:
    static const Record* find_in(const Record& table, std::string_view name);
    [[nodiscard]] const Record* find(std::string_view name) const;

    const Record* own_;
    const Record* defaults_;
};

struct Object {
    struct Link {
        const Object* object;
        std::string_view property;  ///< Of the object that it leads to, if it leads to one.
    };

    const Record* record;
    Properties properties;
    std::string name{};
    std::vector<Link> sources{};  ///< In the file's order.
    std::vector<Link> targets{};

    /// Such as "Model" and "Camera".
    [[nodiscard]] std::string_view kind() const { return record->name; }
    [[nodiscard]] std::string_view subkind() const { return record->value(2).text(); }
    [[nodiscard]] const Value& field(std::string_view field) const { return (*record)[field].value(); }
    /// Those that are linked to the object as a whole; of any subkind if that is empty.
    [[nodiscard]] std::vector<const Object*> parts(std::string_view kind, std::string_view subkind = {}) const;
    /// The first that is linked to a property, or null.
    [[nodiscard]] const Object* input(std::string_view property, std::string_view kind) const;
};

class Document {
public:
    /// `bytes` must outlive it. Throws Error if they are broken, or in a layout that Assimp does not read.
    explicit Document(std::string_view bytes);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    [[nodiscard]] const Object& root() const { return objects_.front(); }
    [[nodiscard]] const std::vector<Object>& objects() const { return objects_; }
    [[nodiscard]] Properties settings() const { return {top_["GlobalSettings"], top_[""]}; }
    [[nodiscard]] int64_t version() const { return header()["FBXVersion"].value().integer(); }
    [[nodiscard]] double ticks_per_second() const;
    /// The application if the file names one, and the exporter.
    [[nodiscard]] std::string generator() const;
    [[nodiscard]] bool is_from(std::string_view application) const { return generator().starts_with(application); }

    /// The file for Assimp. Nodes, geometry and blend shapes have their numbers as names, so that what it returns can
    /// be told apart, and it does not see the animation or the objects in `hidden`.
    [[nodiscard]] std::string labelled(const std::vector<const Object*>& hidden) const;
    /// Null if `label` is none of those names.
    [[nodiscard]] const Object* labelled_object(std::string_view label) const;

private:
    [[nodiscard]] const Record& header() const { return top_["FBXHeaderExtension"]; }
    [[nodiscard]] const Record& template_for(const Record& object) const;
    void link_objects();

    std::string_view bytes_;
    Record top_;
    std::vector<Object> objects_;
};

}  // namespace tessera::scene::assimp::fbx

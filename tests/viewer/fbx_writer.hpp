// Small FBX files written by the tests.
#pragma once

#include "fbx_support.hpp"

namespace tessera::viewer_test {

/// One line of a table of properties. The types do not matter to a reader.
std::string fbx_property(const std::string& name, const std::string& values, const std::string& flags = "");
/// `values` are separated by commas.
std::string fbx_array(const std::string& name, const std::string& values);

/// The attributes for all of a curve's keys: their flags, two slopes and two packed weights. By default, linear.
std::string fbx_keys(uint32_t flags = 0x4, float out = 0, float next_in = 0, uint32_t weights = 0);

/// A text file in metres, with +Y up. Objects are known by their ids, and the root's is 0.
class Fbx {
public:
    Fbx& settings(const std::string& properties);
    /// Each returns the new object's id, and links it to `target`, or to that one's `property`.
    int add(const std::string& kind, const std::string& name, const std::string& subkind, const std::string& properties,
            const std::string& fields, int target, const std::string& property = "");
    int add_node(const std::string& name, const std::string& properties = "", int parent = 0);
    /// The unit square from the origin to (1, 1, 0), or one as many times as large. It has UVs.
    int add_square(int node, int size = 1, const std::string& more_fields = "");
    /// A curve for one of a property's numbers, such as "d|Z", in a take from 1 to 3 seconds.
    int add_curve(int object, const std::string& property, const std::string& part,
                  const std::string& seconds_and_values, const std::string& attributes = fbx_keys());
    void link(int source, int target, const std::string& property = "");

    [[nodiscard]] std::string text() const;
    /// With 32-bit offsets before version 7500, and 64-bit ones from it on.
    [[nodiscard]] std::string binary(uint32_t version) const;
    [[nodiscard]] scene::Imported load(const Folder& folder = Folder()) const {
        return import_text("model.fbx", text(), folder);
    }

private:
    std::string settings_ = fbx_property("UnitScaleFactor", "100.0");
    std::string objects_;
    std::string links_;
    int last_id_ = 0;
    int layer_ = 0;
};

}  // namespace tessera::viewer_test

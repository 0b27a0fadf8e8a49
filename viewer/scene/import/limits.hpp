// How large a model may be. docs/limits.md lists the same numbers.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "scene/import/failure.hpp"
#include "scene/model.hpp"

namespace tessera::scene {

struct Limit {
    uint64_t most;
    std::string_view counted;

    /// Throws Error if `count`, which may be of only a part of the model, is more. Products of a file's numbers cannot
    /// overflow a double.
    void check(double count) const {
        if (count > double(most)) fail("it has at least {:.0f} {}, and the limit is {}", count, counted, most);
    }
};

/// A sum that is checked as it grows.
class Tally {
public:
    explicit Tally(const Limit& limit) : limit_(limit) {}

    void add(double count) { limit_.check(sum_ += count); }

private:
    Limit limit_;
    double sum_ = 0;
};

namespace model_limits {

inline constexpr Limit nodes{1'000'000, "nodes"};
inline constexpr Limit node_depth{10'000, "levels of nodes"};
/// Assimp goes down the tree by recursion.
inline constexpr Limit fbx_node_depth{1'000, "levels of nodes"};
inline constexpr Limit stored_triangles{200'000'000, "triangles, lines and points"};
/// Cutting one takes time in proportion to the square, or worse.
inline constexpr Limit polygon_corners{20'000, "corners in one polygon"};
inline constexpr Limit image_pixels{uint64_t{1} << 31, "pixels in all its images"};
/// Every pixel visits every light.
inline constexpr Limit lights{4'096, "lights"};

// The rest count a mesh each time that it is drawn, since a few bytes can ask for that any number of times.
inline constexpr Limit instances{4'000'000, "instances of primitives"};
inline constexpr Limit drawn_triangles{1'000'000'000, "triangles, lines and points in all its instances"};
/// Each instance's are sorted into an index buffer of its own.
inline constexpr Limit blended_triangles{200'000'000, "blended triangles in all its instances"};
/// Each node that skins or morphs a primitive has its own copy of the vertices, and its own draws to make them.
inline constexpr Limit posed_primitives{100'000, "skinned or morphed primitives"};
inline constexpr Limit posed_mebibytes{4'096, "MiB of skinned or morphed vertices"};
inline constexpr Limit posing_steps{4'000'000'000, "morph offsets and joint weights to apply"};

}  // namespace model_limits

/// Throws Error if the model is past a limit other than those on images. Importers check earlier where they can do so
/// before the memory is taken.
void check_limits(const Model& model);

/// Reads only the files' headers. Those that are broken are left for the renderer to warn of.
void check_image_limits(std::span<const ModelImage> images);

}  // namespace tessera::scene

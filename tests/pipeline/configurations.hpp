// The devices that must all give the same bytes.
#pragma once

#include <functional>
#include <string>

#include "tests/support/fixture.hpp"

namespace tessera::test {

/// Textures belong to a device, so a scene is made anew for each.
using Scene = std::function<Frame(const Device&)>;

struct Configuration {
    std::string name;
    Device device;
};

/// On each instruction set: 1, 2 and 7 threads, no deferred shading, no hierarchical depth, and bins so small that each
/// chunk of geometry is drawn before the next is made.
const std::vector<Configuration>& configurations();

/// Everything that a frame leaves: each sample of each attachment, the resolved colours, and the counts of its draws.
struct Snapshot {
    std::vector<Image> images;
    std::vector<uint64_t> counts;

    bool operator==(const Snapshot&) const = default;
};
Snapshot snapshot(const Device& device, const Frame& frame);

/// Names the configurations whose snapshot differs from the shared device's, or gives an empty string.
std::string differing_configurations(const Scene& scene);
inline std::string differing_configurations(const Frame& frame) {
    return differing_configurations([&](const Device&) { return frame; });
}

}  // namespace tessera::test

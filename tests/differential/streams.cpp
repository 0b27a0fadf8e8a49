#include "tests/differential/streams.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <set>
#include <sstream>

#include "tests/differential/programs/programs.hpp"

namespace tessera::test {

namespace {

/// Both tessellators work in steps of 2^-16, and llvmpipe's adds up to 32 rounded steps along an edge.
constexpr float coordinate_precision = 0x1p-11F;

using Coordinates = std::array<float, 3>;

/// The different points of each patch. The rest of the buffer holds NaN.
std::map<float, std::set<Coordinates>> points_by_patch(const bench::Bytes& bytes) {
    std::map<float, std::set<Coordinates>> patches;
    for (size_t at = 0; at < bytes.size(); at += sizeof(DomainPoint)) {
        DomainPoint point;
        std::memcpy(&point, &bytes[at], sizeof(point));
        if (std::isnan(point.w)) break;
        patches[point.w].insert({point.x, point.y, point.z});
    }
    return patches;
}

bool has_near(const std::set<Coordinates>& points, const Coordinates& point) {
    const auto close = [](float a, float b) { return std::abs(a - b) <= coordinate_precision; };
    return std::any_of(points.lower_bound({point[0] - coordinate_precision, -1, -1}),
                       points.upper_bound({point[0] + coordinate_precision, 2, 2}),
                       [&](const Coordinates& other) { return std::ranges::equal(point, other, close); });
}

std::string byte_difference(const bench::Bytes& ours, const bench::Bytes& peers) {
    const auto at = size_t(std::ranges::mismatch(ours, peers).in1 - ours.begin()) / 4 * 4;
    if (at == ours.size()) return "";
    const auto word = [&](const bench::Bytes& bytes) {
        uint32_t value = 0;
        std::memcpy(&value, &bytes[at], sizeof(value));
        return value;
    };
    std::ostringstream out;
    out << "at byte " << at << " of " << ours.size() << " is " << std::hex << std::showbase << word(ours) << ", not "
        << word(peers);
    return out.str();
}

}  // namespace

std::string stream_difference(const bench::Bytes& ours, const bench::Bytes& peers, Fixed fixed) {
    if (fixed == Fixed::Bytes) return byte_difference(ours, peers);
    auto our_patches = points_by_patch(ours);
    const auto peer_patches = points_by_patch(peers);
    std::ostringstream out;
    if (our_patches.size() != peer_patches.size()) {
        out << our_patches.size() << " patches, not " << peer_patches.size() << "; ";
    }
    for (const auto& [patch, expected] : peer_patches) {
        const std::set<Coordinates>& found = our_patches[patch];
        if (found.size() != expected.size()) {
            out << "patch " << patch << " has " << found.size() << " points, not " << expected.size() << "; ";
        }
        if (fixed == Fixed::PointCount) continue;
        const auto missing =
            std::ranges::find_if(expected, [&](const Coordinates& point) { return !has_near(found, point); });
        if (missing != expected.end()) {
            out << "patch " << patch << " lacks (" << (*missing)[0] << ", " << (*missing)[1] << "); ";
        }
    }
    return out.str();
}

}  // namespace tessera::test

#include "scene/built_in/lathe.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "scene/angle.hpp"

namespace tessera::scene {
namespace {

glm::vec2 outward(const glm::vec2& along) { return {along.y, -along.x}; }

/// Averages the two segments at the point. At an end there is one, unless the profile is a loop or meets the axis.
glm::vec2 normal_at(const Profile& profile, size_t i) {
    const size_t last = profile.size() - 1;
    const bool loop = glm::distance(profile.front(), profile.back()) < 1e-5F;
    const size_t before = i > 0 ? i - 1 : loop ? last - 1 : i;
    const size_t after = i < last ? i + 1 : loop ? 1 : i;
    glm::vec2 normal = outward(profile[after] - profile[before]);
    if (profile[i].x < 1e-5F) normal.x = 0;
    return glm::normalize(normal);
}

std::vector<float> lengths_along(const Profile& profile) {
    std::vector<float> lengths{0};
    for (size_t i = 1; i < profile.size(); ++i) {
        lengths.push_back(lengths.back() + glm::distance(profile[i - 1], profile[i]));
    }
    return lengths;
}

float signed_distance(const Profile& profile, const glm::vec2& point) {
    float least_square = 1e30F;
    bool outside = true;
    for (size_t i = 1; i < profile.size(); ++i) {
        const glm::vec2 along = profile[i] - profile[i - 1];
        const glm::vec2 from_start = point - profile[i - 1];
        const glm::vec2 away = from_start - along * std::clamp(dot(from_start, along) / dot(along, along), 0.0F, 1.0F);
        if (dot(away, away) < least_square) {
            least_square = dot(away, away);
            outside = dot(away, outward(along)) >= 0;
        }
    }
    return outside ? std::sqrt(least_square) : -std::sqrt(least_square);
}

}  // namespace

Profile arc(glm::vec2 center, float radius, double from, double to, int segments) {
    Profile profile;
    for (int i = 0; i <= segments; ++i) {
        profile.push_back(center + radius * glm::vec2(on_unit_circle(from + (to - from) * i / segments)));
    }
    return profile;
}

Profile rounded(Profile profile, int times) {
    for (; times > 0; --times) {
        Profile cut{profile.front()};
        for (size_t i = 1; i < profile.size(); ++i) {
            if (i > 1) cut.push_back(glm::mix(profile[i - 1], profile[i], 0.25F));
            if (i + 1 < profile.size()) cut.push_back(glm::mix(profile[i - 1], profile[i], 0.75F));
        }
        cut.push_back(profile.back());
        profile = std::move(cut);
    }
    return profile;
}

Profile subdivided(const Profile& profile, float longest) {
    Profile result{profile.front()};
    for (size_t i = 1; i < profile.size(); ++i) {
        const int pieces = 1 + int(glm::distance(profile[i - 1], profile[i]) / longest);
        for (int piece = 1; piece <= pieces; ++piece) {
            result.push_back(glm::mix(profile[i - 1], profile[i], float(piece) / float(pieces)));
        }
    }
    return result;
}

Primitive turn(const Profile& profile, uint32_t sides) {
    const std::vector<float> lengths = lengths_along(profile);
    const auto rings = uint32_t(profile.size());
    Primitive surface{.uvs = {{}}};
    for (uint32_t side = 0; side <= sides; ++side) {
        // The seam's two sides get the very same positions, or it could open.
        const glm::vec2 around = on_unit_circle(360.0 * (side % sides) / sides);
        const auto turned = [&](const glm::vec2& v) { return glm::vec3(v.x * around.y, v.y, v.x * around.x); };
        for (uint32_t ring = 0; ring < rings; ++ring) {
            surface.positions.push_back(turned(profile[ring]));
            surface.normals.push_back(turned(normal_at(profile, ring)));
            surface.uvs[0].emplace_back(float(side) / float(sides), lengths[ring] / lengths.back());
            if (side == sides || ring + 1 == rings) continue;
            const uint32_t here = side * rings + ring;
            const uint32_t next = here + rings;
            surface.indices.insert(surface.indices.end(), {here, next, next + 1, here, next + 1, here + 1});
        }
    }
    return surface;
}

TurnedDistance::TurnedDistance(const Profile& profile) : low_(profile.front()), high_(profile.front()) {
    for (const glm::vec2& point : profile) {
        low_ = glm::min(low_, point);
        high_ = glm::max(high_, point);
    }
    const float extent = std::max(high_.x, high_.y - low_.y);
    const float margin = extent / 4;
    cells_per_unit_ = 64 / extent;
    origin_ = {0, low_.y - margin};
    size_ = glm::ivec2((high_ + margin - origin_) * cells_per_unit_) + 2;
    for (int y = 0; y < size_.y; ++y) {
        for (int x = 0; x < size_.x; ++x) {
            table_.push_back(signed_distance(profile, origin_ + glm::vec2(x, y) / cells_per_unit_));
        }
    }
}

float TurnedDistance::operator()(const glm::vec3& point, float limit) const {
    const float reach = std::max(limit, 0.0F);
    const float square_radius = point.x * point.x + point.z * point.z;
    const bool beside = square_radius > (high_.x + reach) * (high_.x + reach);
    if (beside || point.y > high_.y + reach || point.y < low_.y - reach) return limit;

    const glm::vec2 at = (glm::vec2(std::sqrt(square_radius), point.y) - origin_) * cells_per_unit_;
    const glm::vec2 within = glm::clamp(at, glm::vec2(0), glm::vec2(size_) - 1.001F);
    const glm::ivec2 cell(within);
    const glm::vec2 part = within - glm::vec2(cell);
    const float* row = &table_[size_t(cell.y) * size_.x + cell.x];
    const float distance =
        glm::mix(glm::mix(row[0], row[1], part.x), glm::mix(row[size_.x], row[size_.x + 1], part.x), part.y);
    return at == within ? distance : distance + glm::distance(at, within) / cells_per_unit_;
}

}  // namespace tessera::scene

#include "scene/import/assimp/normals.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>
#include <span>

#include "scene/import/assimp/meshes.hpp"

namespace tessera::scene::assimp {
namespace {

constexpr glm::vec3 no_normal{0};
constexpr float crease_cosine = 0.75F;
constexpr float half_crease_cosine = 0.9354F;

glm::vec3 unit_or_none(const glm::dvec3& v) {
    const double length = glm::length(v);
    return std::isnormal(length) ? glm::vec3(v * (1 / length)) : no_normal;
}

/// As long as twice the area. In double precision, where it neither overflows nor vanishes in any units.
glm::dvec3 area_vector(const Primitive& primitive, size_t triangle) {
    const auto corner = [&](size_t i) { return glm::dvec3(primitive.positions[primitive.indices[3 * triangle + i]]); };
    return glm::cross(corner(1) - corner(0), corner(2) - corner(0));
}

void wind_by_normals(Primitive& primitive) {
    for (size_t triangle = 0; triangle < primitive.indices.size() / 3; ++triangle) {
        const glm::dvec3 facing = area_vector(primitive, triangle);
        const std::span corners(&primitive.indices[3 * triangle], 3);
        const auto disagrees = [&](uint32_t i) { return glm::dot(facing, glm::dvec3(primitive.normals[i])) < 0; };
        if (std::ranges::all_of(corners, disagrees)) std::swap(corners[1], corners[2]);
    }
}

/// The corners of triangles, as places in the indices, sorted by where they are.
class CornersByPlace {
public:
    explicit CornersByPlace(const Primitive& primitive) : corners_(primitive.indices.size()) {
        const std::vector<glm::vec3>& positions = primitive.positions;
        std::vector<uint32_t> place_of(positions.size());
        ends_.resize(meshopt_generateVertexRemap(place_of.data(), primitive.indices.data(), corners_.size(),
                                                 positions.data(), positions.size(), sizeof(glm::vec3)));
        for (const uint32_t vertex : primitive.indices) ++ends_[place_of[vertex]];
        std::exclusive_scan(ends_.begin(), ends_.end(), ends_.begin(), 0U);
        for (uint32_t i = 0; i < corners_.size(); ++i) corners_[ends_[place_of[primitive.indices[i]]]++] = i;
    }

    [[nodiscard]] size_t size() const { return ends_.size(); }
    std::span<const uint32_t> operator[](size_t place) const {
        return {corners_.data() + (place == 0 ? 0 : ends_[place - 1]), corners_.data() + ends_[place]};
    }

private:
    std::vector<uint32_t> corners_;
    std::vector<uint32_t> ends_;
};

class NormalMaker {
public:
    NormalMaker(Primitive& primitive, Smoothing smoothing)
        : primitive_(primitive),
          smoothing_(smoothing),
          faces_(primitive.indices.size() / 3),
          made_(primitive.positions.size(), no_normal),
          sources_(primitive.positions.size()) {
        std::iota(sources_.begin(), sources_.end(), 0U);
        for (size_t i = 0; i < faces_.size(); ++i) {
            const glm::dvec3 area = area_vector(primitive, i);
            const glm::vec3 normal = unit_or_none(area);
            if (normal != no_normal) faces_[i] = {normal, float(std::sqrt(glm::dot(area, glm::dvec3(normal))))};
        }
    }

    void run() {
        const CornersByPlace places(primitive_);
        for (size_t place = 0; place < places.size(); ++place) make_at(places[place]);
        if (sources_.size() > primitive_.positions.size()) gather_vertices(primitive_, sources_);
        for (size_t i = 0; i < primitive_.normals.size(); ++i) {
            if (primitive_.normals[i] != no_normal) made_[i] = primitive_.normals[i];
        }
        primitive_.normals = std::move(made_);
    }

private:
    struct Face {
        glm::vec3 normal = no_normal;
        float size = 0;  ///< The root of the area, which a float can hold.
    };

    /// Around the hub of a great fan, each face looks at this many neighbours, or the time would grow with the square.
    static constexpr size_t most_neighbours = 64;

    void make_at(std::span<const uint32_t> corners) {
        const size_t first_copy = sources_.size();
        const glm::vec3 shared = shared_normal(corners);
        for (size_t i = 0; i < corners.size(); ++i) {
            const size_t first = i / most_neighbours * most_neighbours;
            const auto near = corners.subspan(first, std::min(most_neighbours, corners.size() - first));
            assign(corners[i], shared != no_normal ? shared : own_normal(faces_[corners[i] / 3], near), first_copy);
        }
    }

    /// The usual case, found in one pass: all faces lie so near their mean that no two make a crease.
    [[nodiscard]] glm::vec3 shared_normal(std::span<const uint32_t> corners) const {
        if (smoothing_ == Smoothing::None) return no_normal;
        glm::dvec3 sum(0);
        for (const uint32_t corner : corners) sum += weighted(faces_[corner / 3]);
        const glm::vec3 mean = unit_or_none(sum);
        const auto is_near = [&](uint32_t i) { return glm::dot(mean, faces_[i / 3].normal) > half_crease_cosine; };
        return std::ranges::all_of(corners, is_near) ? mean : no_normal;
    }

    [[nodiscard]] glm::vec3 own_normal(const Face& own, std::span<const uint32_t> corners) const {
        if (own.normal == no_normal) return {0, 0, 1};
        if (smoothing_ == Smoothing::None) return own.normal;
        glm::dvec3 sum(0);
        for (const uint32_t corner : corners) {
            const Face& other = faces_[corner / 3];
            const float cosine = glm::dot(own.normal, other.normal);
            if (cosine < -crease_cosine) {
                sum -= weighted(other);  // It is wound the other way.
            } else if (cosine > crease_cosine || smoothing_ == Smoothing::All) {
                sum += weighted(other);
            }
        }
        const glm::vec3 mean = unit_or_none(sum);
        return mean != no_normal ? mean : own.normal;
    }

    static glm::dvec3 weighted(const Face& face) { return glm::dvec3(face.normal) * (double(face.size) * face.size); }

    /// A vertex that needs several normals is copied. The copies at this place begin at `first_copy`.
    void assign(uint32_t corner, const glm::vec3& normal, size_t first_copy) {
        uint32_t& vertex = primitive_.indices[corner];
        if (!primitive_.normals.empty() && primitive_.normals[vertex] != no_normal) return;
        if (made_[vertex] == no_normal) made_[vertex] = normal;
        if (made_[vertex] == normal) return;
        size_t copy = sources_.size() - std::min(sources_.size() - first_copy, most_neighbours);
        while (copy < sources_.size() && (sources_[copy] != vertex || made_[copy] != normal)) ++copy;
        if (copy == sources_.size()) {
            sources_.push_back(vertex);
            made_.push_back(normal);
        }
        vertex = uint32_t(copy);
    }

    Primitive& primitive_;
    Smoothing smoothing_;
    std::vector<Face> faces_;
    std::vector<glm::vec3> made_;
    std::vector<uint32_t> sources_;
};

}  // namespace

void settle_normals(Primitive& primitive, Smoothing smoothing) {
    for (glm::vec3& normal : primitive.normals) normal = unit_or_none(normal);
    const auto unusable = size_t(std::ranges::count(primitive.normals, no_normal));
    const bool triangles = primitive.topology == Topology::TriangleList;
    if (unusable == primitive.normals.size() || (unusable > 0 && !triangles)) {
        primitive.normals.clear();
        primitive.tangents.clear();
        for (MorphTarget& target : primitive.targets) target.normals.clear();
    }
    if (!triangles) return;

    const bool has_normals = !primitive.normals.empty();
    if (has_normals) wind_by_normals(primitive);
    if (has_normals ? unusable > 0 : smoothing != Smoothing::None) NormalMaker(primitive, smoothing).run();
}

}  // namespace tessera::scene::assimp

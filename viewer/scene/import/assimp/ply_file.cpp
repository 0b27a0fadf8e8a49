#include "scene/import/assimp/ply_file.hpp"

#include <algorithm>
#include <bit>

#include "scene/import/assimp/ply_header.hpp"
#include "scene/import/assimp/text.hpp"
#include "scene/import/encoding.hpp"
#include "scene/import/failure.hpp"
#include "scene/import/limits.hpp"

namespace tessera::scene::assimp {
namespace {

/// Goes through the rows of a file's elements.
class PlyRows {
public:
    PlyRows(std::string_view body, const std::string& format)
        : rest_(body), text_(format == "ascii"), big_endian_(format == "binary_big_endian") {}

    /// Returns the row's bytes. With `decode`, its numbers are in values() afterwards.
    std::string_view take(const PlyElement& element, size_t row, bool decode) {
        element_ = &element;
        row_ = row;
        std::string_view whole = rest_;
        if (text_) {
            for (whole = {}; whole.empty() && !rest_.empty();) whole = trimmed(take_line(rest_));
            line_ = whole;
        }
        values_.resize(element.properties.size());
        for (size_t i = 0; i < values_.size(); ++i) {
            const PlyProperty& property = element.properties[i];
            const double count = property.count_type ? take_count(*property.count_type) : 1;
            if (std::isnan(count) || count < 0 || count > double(text_ ? line_.size() : rest_.size())) cut_short();
            values_[i].resize(decode ? size_t(count) : 0);
            for (double& value : values_[i]) value = take_number(*property.type);
            if (!decode) skip(*property.type, size_t(count));
        }
        return text_ ? whole : whole.substr(0, whole.size() - rest_.size());
    }

    /// Of a property of the last row; none if the element lacks it.
    [[nodiscard]] std::span<const double> values(std::string_view property) const {
        return element_->has(property) ? std::span(values_[element_->find(property)]) : std::span<const double>();
    }
    [[nodiscard]] double value(std::string_view property) const {
        return values(property).empty() ? 0 : values(property)[0];
    }
    [[nodiscard]] bool is_text() const { return text_; }

private:
    [[noreturn]] void cut_short() const {
        fail("{} {} of {} is cut short or missing", element_->name, row_ + 1, element_->count);
    }

    void skip(const PlyType& type, size_t count) {
        if (text_) {
            for (size_t i = 0; i < count; ++i) {
                if (take_word(line_).empty()) cut_short();
            }
        } else {
            if (rest_.size() < count * type.size) cut_short();
            rest_.remove_prefix(count * type.size);
        }
    }

    /// Assimp takes memory for as many items as the leading digits say, which in 4000000000e-9 is not 4.
    double take_count(const PlyType& type) {
        std::string_view rest = line_;
        if (const std::string_view word = take_word(rest); word.find_first_of("eE") != std::string_view::npos) {
            fail("{} {}: {} is not a count", element_->name, row_ + 1, excerpt(word));
        }
        return take_number(type);
    }

    double take_number(const PlyType& type) {
        if (text_) {
            const std::string_view word = take_word(line_);
            if (word.empty()) cut_short();
            const std::optional<double> number = number_in(word);
            if (!number) fail("{} {}: {} is not a number", element_->name, row_ + 1, excerpt(word));
            return *number;
        }
        const std::string_view bytes = rest_;
        skip(type, 1);
        uint64_t bits = 0;
        for (size_t i = 0; i < type.size; ++i) bits = bits << 8 | uint8_t(bytes[big_endian_ ? i : type.size - 1 - i]);
        if (type.kind == PlyType::Kind::Unsigned) return double(bits);
        if (type.kind == PlyType::Kind::Real) {
            return type.size == 4 ? std::bit_cast<float>(uint32_t(bits)) : std::bit_cast<double>(bits);
        }
        const size_t spare = 64 - 8 * type.size;
        return double(int64_t(bits << spare) >> spare);
    }

    std::string_view rest_;
    std::string_view line_;
    bool text_;
    bool big_endian_;
    const PlyElement* element_ = nullptr;
    size_t row_ = 0;
    std::vector<std::vector<double>> values_;
};

/// One that is out of range stays so, to be reported when all vertices are known.
uint32_t ply_index(double value) { return value >= 0 && value < UINT32_MAX ? uint32_t(value) : UINT32_MAX; }

void collect_face(PlainPly::Faces& faces, const PlyElement& element, const PlyRows& rows) {
    const std::span<const double> vertices = rows.values("vertex_indices");
    const std::span<const double> uvs = rows.values("texcoord");
    faces.sizes.push_back(uint32_t(vertices.size()));
    for (size_t i = 0; i < vertices.size(); ++i) {
        faces.vertices.push_back(ply_index(vertices[i]));
        if (!element.has("texcoord")) continue;
        faces.uvs.push_back(2 * i + 1 < uvs.size() ? glm::vec2(uvs[2 * i], 1 - uvs[2 * i + 1]) : glm::vec2(0));
    }
    if (element.has("red")) {
        const double most = element.properties[element.find("red")].type->kind == PlyType::Kind::Real ? 1 : 255;
        faces.colors.emplace_back(glm::dvec3(rows.value("red"), rows.value("green"), rows.value("blue")) / most, 1);
    }
}

/// An index of -1 ends a strip.
void collect_strips(std::vector<uint32_t>& triangles, std::span<const double> indices) {
    for (size_t i = 0, first = 0; i < indices.size(); ++i) {
        if (indices[i] == -1) first = i + 1;
        if (i < first + 2) continue;
        const size_t odd = (i - first) % 2;
        for (const size_t corner : {i - 2 + odd, i - 1 - odd, i}) triangles.push_back(ply_index(indices[corner]));
    }
}

bool is_for_assimp(const PlyElement& element) {
    return element.count > 0 && (element.name == "vertex" || (element.name == "face" && element.has("vertex_indices")));
}

void read_rows(PlainPly& plain, const PlyElement& element, PlyRows& rows) {
    const bool passed_on = is_for_assimp(element);
    const bool rich_faces = element.name == "face" && (element.has("texcoord") || element.has("red"));
    const bool strips = element.name == "tristrips";
    const bool edges = element.name == "edge" && element.has("vertex1");
    for (size_t row = 0; row < element.count && !element.properties.empty(); ++row) {
        const std::string_view bytes = rows.take(element, row, rich_faces || strips || edges);
        if (passed_on) plain.bytes += bytes;
        if (passed_on && rows.is_text()) plain.bytes += '\n';
        if (rich_faces) collect_face(plain.faces, element, rows);
        if (strips) collect_strips(plain.strips, rows.values("vertex_indices"));
        if (edges) {
            plain.edges.insert(plain.edges.end(), {ply_index(rows.value("vertex1")), ply_index(rows.value("vertex2"))});
        }
    }
}

void check_elements(const Job& job, const PlyHeader& header) {
    const auto count_of = [&](const char* name) {
        return std::ranges::count(header.elements, name, &PlyElement::name);
    };
    if (count_of("vertex") > 1 || count_of("face") > 1) fail("the header declares vertices or faces twice");
    const auto vertices = std::ranges::find(header.elements, "vertex", &PlyElement::name);
    if (vertices == header.elements.end() || vertices->count == 0) fail("the file has no vertices");
    if (!vertices->has("x") || !vertices->has("y")) fail("the vertices have no x and y");
    const auto faces = std::ranges::find(header.elements, "face", &PlyElement::name);
    const bool has_faces = faces != header.elements.end() && faces->count > 0;
    // A count that the file has no room for is reported as that.
    model_limits::stored_triangles.check(
        double(std::min(has_faces ? faces->count : vertices->count, job.bytes.size())));
    if (vertices->has("f_dc_0")) {
        job.imported.ignore("Gaussian splats");
        job.imported.warn("Gaussian splats are drawn as plain points");
    }
    if (header.textures.size() > 1) job.imported.warn("of several textures, only the first is drawn");
}

}  // namespace

PlainPly plain_ply(const Job& job) {
    std::string storage;
    std::string_view body = without_mark(job.bytes, storage);
    const PlyHeader header = take_ply_header(body);
    check_elements(job, header);
    job.model.provenance.format = header.format == "ascii" ? "PLY, ASCII" : "PLY, binary";

    PlainPly plain;
    if (!header.textures.empty()) plain.texture = header.textures[0];
    plain.bytes.reserve(job.bytes.size() + 64);
    plain.bytes += fmt::format("ply\nformat {} 1.0\n", header.format);
    for (const PlyElement& element : header.elements) {
        if (is_for_assimp(element)) plain.bytes += element.declaration();
    }
    // Assimp drops a line feed at the start of binary data, taking it for the second half of this.
    plain.bytes += header.format == "ascii" ? "end_header\n" : "end_header\r\n";
    PlyRows rows(body, header.format);
    for (const PlyElement& element : header.elements) read_rows(plain, element, rows);
    // It also loses a last line that ends exactly where one of its blocks does.
    if (rows.is_text()) plain.bytes += "\n\n";
    return plain;
}

}  // namespace tessera::scene::assimp

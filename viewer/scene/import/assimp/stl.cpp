#include <algorithm>
#include <cstring>

#include "scene/import/assimp/job.hpp"
#include "scene/import/assimp/library.hpp"
#include "scene/import/assimp/meshes.hpp"
#include "scene/import/assimp/text.hpp"
#include "scene/import/encoding.hpp"
#include "scene/import/failure.hpp"
#include "scene/import/limits.hpp"

namespace tessera::scene::assimp {
namespace {

constexpr size_t stl_comment_size = 80;
constexpr size_t stl_header_size = 84;
constexpr size_t stl_facet_size = 50;

size_t stated_facets(std::string_view bytes) {
    uint32_t count = 0;
    if (bytes.size() >= stl_header_size) std::memcpy(&count, &bytes[stl_comment_size], sizeof(count));
    return count;
}

/// Binary files may begin with "solid" too, but text does not go on with a count's zero bytes.
bool is_stl_text(std::string_view text) {
    const std::string_view start = text.substr(0, 2 * stl_header_size);
    return lower_case(trimmed(start)).starts_with("solid") && start.find('\0') == std::string_view::npos;
}

/// Assimp knows keywords in lower case only, and takes a file that is cut short as whole.
std::string plain_stl_text(std::string_view text) {
    text = trimmed(text);
    std::string plain = lower_case(text);
    const std::string_view last_line = trimmed(std::string_view(plain).substr(plain.find_last_of("\r\n") + 1));
    if (!last_line.starts_with("end") || last_line.starts_with("endloop")) {
        fail("the file is cut short: it does not end with \"endsolid\"");
    }
    // The solids' names keep their case.
    for (size_t at = plain.find("solid"); at != std::string::npos; at = plain.find("solid", at)) {
        for (at += 5; at < plain.size() && plain[at] != '\n' && plain[at] != '\r'; ++at) plain[at] = text[at];
    }
    return plain + '\n';
}

/// In VisCAM's and SolidView's files a facet's last 16 bits are its colour if the highest is set. In those of Magics,
/// which name a colour for the whole, they are if it is clear, and red and blue change places.
void convert_magics_colors(std::string& bytes, std::string_view whole) {
    const auto five_bits = [&](size_t i) { return unsigned(uint8_t(whole[i]) >> 3); };
    for (size_t at = stl_header_size + stl_facet_size - 2; at < bytes.size(); at += stl_facet_size) {
        uint16_t color = 0;
        std::memcpy(&color, &bytes[at], sizeof(color));
        if (color >> 15) color = uint16_t(five_bits(0) | five_bits(1) << 5 | five_bits(2) << 10);
        color = uint16_t(1 << 15 | (color & 31) << 10 | (color & 31 << 5) | color >> 10);
        std::memcpy(&bytes[at], &color, sizeof(color));
    }
}

/// Assimp refuses bytes after the last facet, and takes some comments for byte-order marks.
std::string_view plain_stl_binary(std::string_view bytes, std::string& storage) {
    if (bytes.size() < stl_header_size) {
        fail("it is not an STL file: it neither begins with \"solid\" nor has a header");
    }
    const size_t facets = stated_facets(bytes);
    const size_t held = (bytes.size() - stl_header_size) / stl_facet_size;
    if (held < facets) fail("the file is cut short or is not STL: it has {} of {} triangles", held, facets);
    if (facets == 0) fail("the file has no triangles");
    model_limits::stored_triangles.check(double(facets));
    bytes = bytes.substr(0, stl_header_size + facets * stl_facet_size);

    const size_t color = bytes.substr(0, stl_comment_size - 4).find("COLOR=");
    if (color == std::string_view::npos && bytes[0] != '\0' && uint8_t(bytes[0]) < 128) return bytes;
    storage = bytes;
    std::fill_n(storage.begin(), stl_comment_size, ' ');
    if (color != std::string_view::npos) convert_magics_colors(storage, bytes.substr(color + 6));
    return storage;
}

}  // namespace

void read_stl(const Job& job) {
    std::string storage;
    const bool sized_as_binary = job.bytes.size() == stl_header_size + stated_facets(job.bytes) * stl_facet_size;
    std::string_view bytes = sized_as_binary ? job.bytes : without_mark(job.bytes, storage);
    const bool text = !sized_as_binary && is_stl_text(bytes);
    if (text) storage = plain_stl_text(bytes);
    bytes = text ? storage : plain_stl_binary(job.bytes, storage);
    job.model.provenance.format = text ? "STL, ASCII" : "STL, binary";

    const Parsed parsed(bytes, "stl", job.imported);
    for (const aiMesh* mesh : parsed.meshes()) {
        // Facets are flat, and the normals that files state for them are often zero or wrong.
        std::vector<Primitive> primitives = with_faces(vertices_of(*mesh, Normals::Dropped), *mesh);
        for (Primitive& primitive : primitives) {
            weld(primitive);
            decode_colors(primitive.colors);
            primitive.material = job.materials.plain(primitive);
        }
        job.add_object(mesh->mName.length > 0 ? std::string(view_of(mesh->mName)) : job.stem, std::move(primitives));
    }
}

}  // namespace tessera::scene::assimp

// Shaders that show one lookup in a texture.
#include <stdexcept>
#include <tessera/shader.hpp>

#include "tests/differential/programs/programs.hpp"

namespace tessera::test {

using namespace bench;

namespace {

using enum ViewDimension;
using Block = Uniform<LookupBlock, 0, 0>;
template <ViewDimension Dimension, class T = Float>
using Map = reflection::TextureParameter<Dimension, T, texture_group, texture_binding(0)>;
using Filtering = TextureSampler<texture_group, sampler_binding(0)>;
using Comparing = ComparisonSampler<texture_group, sampler_binding(0)>;

constexpr bool is_cube(ViewDimension dimension) { return dimension == Cube || dimension == CubeArray; }
constexpr bool is_array(ViewDimension dimension) { return dimension == D2Array || dimension == CubeArray; }
constexpr bool compares(Lookup lookup) { return lookup == Lookup::Compare || lookup == Lookup::GatherCompare; }

/// Which texels are gathered near a boundary depends on the sub-texel precision, so gathers stay off them: the sides of
/// textures are under 32.
constexpr const char* gather_site_glsl = "vec4((floor(at.xyz * 32) + 0.5) / 32, at.w)";
Vec4 gather_site(const Vec4& at) { return {(floor(at.xyz() * 32) + 0.5F) / 32, at.w}; }

/// The GLSL call that reads `map` at `at`.
std::string lookup_glsl(ViewDimension dimension, const LookupBlock& block) {
    const auto axes = size_t(reflection::coordinate_count(dimension));
    const auto vector = [](size_t count) { return count == 1 ? "float" : "vec" + std::to_string(count); };
    const auto integers = [&](size_t count) { return count == 1 ? "int" : "i" + vector(count); };
    const std::string swizzle = std::string(".xyz").substr(0, axes + 1);
    const size_t count = axes + size_t(is_array(dimension));
    const std::string place = "at" + swizzle + (is_array(dimension) ? ", floor(at.w)" : "");
    const std::string at = "(map, " + vector(count) + "(" + place + ")";
    const std::string form = is_cube(dimension) ? "" : "Offset";
    const std::string offset = is_cube(dimension) ? "" : ", offset" + swizzle;
    switch (block.lookup) {
        case Lookup::Level: return "textureLod" + form + at + ", level" + offset + ")";
        case Lookup::Implicit: return "texture" + form + at + offset + ")";
        case Lookup::Bias: return "texture" + form + at + offset + ", level)";
        case Lookup::Gradient: return "textureGrad" + form + at + ", ddx" + swizzle + ", ddy" + swizzle + offset + ")";
        case Lookup::Fetch: return "texelFetch(map, " + integers(count) + "(" + place + "), int(level))";
        case Lookup::Gather: return "textureGather" + form + at + offset + ", offset.w)";
        case Lookup::GatherCompare: return "textureGather" + form + at + ", reference" + offset + ")";
        case Lookup::Compare: break;
    }
    if (dimension == CubeArray) return "vec4(texture" + at + ", reference))";
    return "vec4(texture" + form + "(map, " + vector(count + 1) + "(" + place + ", reference)" + offset + "))";
}

template <ViewDimension Dimension, class T>
auto first_axes(const Vec<T, 4>& at) {
    constexpr int axes = reflection::coordinate_count(Dimension);
    if constexpr (axes == 1) {
        return at.x;
    } else if constexpr (axes == 2) {
        return at.xy();
    } else {
        return at.xyz();
    }
}

template <ViewDimension Dimension, class T = Float>
auto place(const Vec4& at) {
    using Place = reflection::Place<T, reflection::coordinate_count(Dimension), is_array(Dimension)>;
    if constexpr (is_array(Dimension)) {
        return Place{first_axes<Dimension>(Vec<T, 4>(at)), Int(floor(at.w))};
    } else {
        return Place(first_axes<Dimension>(Vec<T, 4>(at)));
    }
}

std::array<int8_t, 3> offset_of(const LookupBlock& block) {
    return {int8_t(block.offset.x), int8_t(block.offset.y), int8_t(block.offset.z)};
}

template <ViewDimension Dimension, class T>
Vec<T, 4> read_unfiltered(const Vec4& at, const Map<Dimension, T>& map, const Filtering& sampler,
                          const LookupBlock& block) {
    if constexpr (Dimension != D1 && Dimension != D3) {
        if (block.lookup == Lookup::Gather) {
            return map.gather(block.offset.w, sampler, place<Dimension>(gather_site(at)), offset_of(block));
        }
    }
    if constexpr (is_cube(Dimension)) {
        throw std::invalid_argument("cubes cannot be fetched from");
    } else {
        return map.load(place<Dimension, Int>(at), int(block.level));
    }
}

template <ViewDimension Dimension>
constexpr auto read_floats = [](Vec4 at, Map<Dimension> map, Filtering sampler, Block block) {
    const auto where = place<Dimension>(at);
    const auto offset = offset_of(*block);
    switch (block->lookup) {
        case Lookup::Level: return map.sample_level(sampler, where, block->level, offset);
        case Lookup::Implicit: return map.sample(sampler, where, offset);
        case Lookup::Bias: return map.sample_bias(sampler, where, block->level, offset);
        case Lookup::Gradient:
            return map.sample_grad(sampler, where, first_axes<Dimension>(Vec4(block->ddx)),
                                   first_axes<Dimension>(Vec4(block->ddy)), offset);
        default: return read_unfiltered(at, map, sampler, *block);
    }
};

template <class T>
constexpr auto read_integers =
    [](Vec4 at, Map<D2, T> map, Filtering sampler, Block block) { return read_unfiltered(at, map, sampler, *block); };

template <ViewDimension Dimension>
constexpr auto read_depths = [](Vec4 at, Map<Dimension> map, Comparing sampler, Block block) {
    const auto where = place<Dimension>(block->lookup == Lookup::GatherCompare ? gather_site(at) : at);
    if (block->lookup == Lookup::GatherCompare) {
        return map.gather_compare(sampler, where, block->reference, offset_of(*block));
    }
    return Vec4(map.sample_compare(sampler, where, block->reference, offset_of(*block)));
};

template <ViewDimension Dimension>
Shader floats_or_depths(Lookup lookup) {
    return compares(lookup) ? make_fragment_shader(read_depths<Dimension>)
                            : make_fragment_shader(read_floats<Dimension>);
}

Shader fragment_shader(ViewDimension dimension, ScalarType type, Lookup lookup) {
    if (type == ScalarType::Sint) return make_fragment_shader(read_integers<Int>);
    if (type == ScalarType::Uint) return make_fragment_shader(read_integers<UInt>);
    switch (dimension) {
        case D1: return make_fragment_shader(read_floats<D1>);
        case D2: return floats_or_depths<D2>(lookup);
        case D2Array: return floats_or_depths<D2Array>(lookup);
        case Cube: return floats_or_depths<Cube>(lookup);
        case CubeArray: return floats_or_depths<CubeArray>(lookup);
        case D3: break;
    }
    return make_fragment_shader(read_floats<D3>);
}

}  // namespace

Program lookup_program(ViewDimension dimension, ScalarType type, const LookupBlock& block) {
    const char* vertex_glsl = R"(
        layout(location = 0) in vec4 position;
        layout(location = 1) in vec4 coordinates;
        out vec4 at;
        void main() {
            gl_Position = position;
            at = coordinates;
        })";
    const auto vertex = [](Vec4 position, Vec4 coordinates) { return VertexOutput{position, coordinates}; };

    constexpr std::array shapes{"1D", "2D", "2DArray", "Cube", "CubeArray", "3D"};
    const std::string prefix = std::array{"", "i", "u"}.at(size_t(type));
    std::string glsl =
        "layout(std140, binding = 0) uniform Block { vec4 ddx, ddy, unused; float level, lookup, reference; };";
    glsl += "const ivec4 offset = ivec4(";
    for (int i = 0; i < 4; ++i) glsl += std::to_string(block.offset[i]) + (i < 3 ? ", " : ");");
    glsl += "layout(binding = 0) uniform " + prefix + "sampler" + shapes.at(size_t(dimension)) +
            (compares(block.lookup) ? "Shadow" : "") + " map;";
    const bool gathers = block.lookup == Lookup::Gather || block.lookup == Lookup::GatherCompare;
    glsl += "in vec4 at; out " + prefix + "vec4 color; void main() { vec4 at = " + (gathers ? gather_site_glsl : "at");
    glsl += "; color = " + lookup_glsl(dimension, block) + "; }";
    return {vertex_glsl, glsl, {make_vertex_shader(vertex), fragment_shader(dimension, type, block.lookup)}};
}

}  // namespace tessera::test

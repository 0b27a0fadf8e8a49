#include "pipeline/spirv/glsl/vocabulary.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace tessera::glsl {

namespace {

// Each list has a space before and after every word.
constexpr std::string_view keywords_100 =
    " bool break bvec2 bvec3 bvec4 const continue discard do else false float for highp if in inout int invariant ivec2"
    " ivec3 ivec4 lowp mat2 mat3 mat4 mediump out precision return struct true uniform vec2 vec3 vec4 void while ";
constexpr std::string_view keywords_300 =
    " case centroid default flat layout mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4 smooth switch"
    " uint uvec2 uvec3 uvec4 ";
constexpr std::string_view samplers_100 = " sampler2D samplerCube ";
constexpr std::string_view samplers_300 =
    " isampler2D isampler2DArray isampler3D isamplerCube sampler2DArray sampler2DArrayShadow sampler2DShadow sampler3D"
    " samplerCubeShadow usampler2D usampler2DArray usampler3D usamplerCube ";
constexpr std::string_view functions_100 =
    " abs acos all any asin atan ceil clamp cos cross dFdx dFdy degrees distance dot equal exp exp2 faceforward floor"
    " fract fwidth greaterThan greaterThanEqual inversesqrt length lessThan lessThanEqual log log2 matrixCompMult max"
    " min mix mod normalize not notEqual pow radians reflect refract sign sin smoothstep sqrt step tan ";
constexpr std::string_view functions_300 =
    " acosh asinh atanh cosh determinant floatBitsToInt floatBitsToUint intBitsToFloat inverse isinf isnan modf"
    " outerProduct packHalf2x16 packSnorm2x16 packUnorm2x16 round roundEven sinh tanh texelFetch texelFetchOffset"
    " texture textureGrad textureGradOffset textureLod textureLodOffset textureOffset textureProj textureProjGrad"
    " textureProjGradOffset textureProjLod textureProjLodOffset textureProjOffset textureSize transpose trunc"
    " uintBitsToFloat unpackHalf2x16 unpackSnorm2x16 unpackUnorm2x16 ";
constexpr std::string_view variables_without_heirs = " gl_DepthRange gl_DepthRangeParameters gl_FragColor gl_FragData ";

using Renaming = std::pair<std::string_view, std::string_view>;

constexpr Renaming lookups_100[] = {
    {"texture2D", "texture"},
    {"texture2DProj", "textureProj"},
    {"texture2DLod", "textureLod"},
    {"texture2DProjLod", "textureProjLod"},
    {"textureCube", "texture"},
    {"textureCubeLod", "textureLod"},
    {"texture2DLodEXT", "textureLod"},
    {"texture2DProjLodEXT", "textureProjLod"},
    {"textureCubeLodEXT", "textureLod"},
    {"texture2DGradEXT", "textureGrad"},
    {"texture2DProjGradEXT", "textureProjGrad"},
    {"textureCubeGradEXT", "textureGrad"},
};

constexpr Renaming renamed_variables[] = {
    {"gl_FragDepthEXT", "gl_FragDepth"},
    {"gl_MaxVertexOutputVectors", "gl_MaxVaryingVectors"},
    {"gl_MaxFragmentInputVectors", "gl_MaxVaryingVectors"},
};

bool has_word(std::string_view list, std::string_view word) {
    if (word.empty()) return false;
    for (size_t at = list.find(word, 1); at != std::string_view::npos; at = list.find(word, at + 1)) {
        if (list[at - 1] == ' ' && list[at + word.size()] == ' ') return true;
    }
    return false;
}

std::optional<std::string_view> new_name(std::span<const Renaming> renamings, std::string_view word) {
    const auto found = std::ranges::find(renamings, word, &Renaming::first);
    return found == renamings.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

bool is_keyword(std::string_view word, int version) {
    return has_word(keywords_100, word) || (version == 300 && has_word(keywords_300, word)) ||
           is_sampler_type(word, version);
}

bool is_sampler_type(std::string_view word, int version) {
    return has_word(samplers_100, word) || (version == 300 && has_word(samplers_300, word));
}

bool is_swizzle(std::string_view word) {
    const auto is_from = [&](std::string_view letters) {
        return word.find_first_not_of(letters) == std::string_view::npos;
    };
    return word.size() <= 4 && (is_from("xyzw") || is_from("rgba") || is_from("stpq"));
}

bool is_reserved_too_early(std::string_view word) {
    return has_word(" active case common filter partition samplerCubeArray ", word);
}

std::optional<std::string_view> built_in_function(std::string_view word, int version) {
    if (has_word(functions_100, word) || (version == 300 && has_word(functions_300, word))) return word;
    return version == 100 ? new_name(lookups_100, word) : std::nullopt;
}

std::optional<std::string_view> built_in_variable(std::string_view word) {
    if (has_word(variables_without_heirs, word)) return std::nullopt;
    return new_name(renamed_variables, word).value_or(word);
}

}  // namespace tessera::glsl

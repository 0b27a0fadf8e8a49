// The types of a shader's inputs and outputs, beyond plain lanes and vectors, and how the pipeline learns their layout.
#pragma once

#include <tessera/core/shader_interface.hpp>
#include <tessera/simd/vector.hpp>
#include <type_traits>
#include <utility>
#include <vector>

namespace tessera::inline TESSERA_TARGET {

/// A T that tells the pipeline what it stands for. Use the aliases below.
template <class T, Semantic Meaning, Interpolation How = Interpolation::Perspective, Sampling Where = Sampling::Center,
          int Location = 0>
struct Marked : T {
    using T::T;
    Marked() = default;
    TESSERA_INLINE Marked(const T& value) : T(value) {}
};

// Varyings are perspective-correct and taken at the pixel's centre, unless they are integers or the fragment shader
// declares them with one of these. Flat takes the provoking vertex's value; Linear ignores perspective; Centroid stays
// inside a partly covered pixel's primitive; PerSample runs the shader once for each sample.
template <class T>
using Flat = Marked<T, Semantic::User, Interpolation::Flat>;
template <class T, Sampling Where = Sampling::Center>
using Linear = Marked<T, Semantic::User, Interpolation::Linear, Where>;
template <class T>
using Centroid = Marked<T, Semantic::User, Interpolation::Perspective, Sampling::Centroid>;
template <class T>
using PerSample = Marked<T, Semantic::User, Interpolation::Perspective, Sampling::Sample>;

// Parameters of vertex shaders. They include the draw's first vertex, base vertex and first instance.
using VertexIndex = Marked<UInt, Semantic::VertexIndex>;
using InstanceIndex = Marked<UInt, Semantic::InstanceIndex>;

// Members of what vertex shaders return. A primitive is cut where a ClipDistance is negative, and dropped if a
// CullDistance is negative at all its vertices.
using Position = Marked<Vec4, Semantic::Position>;
using PointSize = Marked<Float, Semantic::PointSize>;
using ClipDistance = Marked<Float, Semantic::ClipDistance>;
using CullDistance = Marked<Float, Semantic::CullDistance>;

/// In a pass whose attachments have several layers, the provoking vertex's says which a primitive is drawn to.
using Layer = Marked<UInt, Semantic::Layer>;

// Parameters of fragment shaders. SampleIndex and SamplePosition run the shader once for each sample.
using FragCoord = Marked<Vec4, Semantic::FragCoord>;  ///< Pixel x and y, depth, and 1 / w.
using PointCoord = Marked<Vec2, Semantic::PointCoord>;
/// Counts the assembled primitives or patches from 0 in each instance. Every stage after the vertex shader can take
/// it, and a geometry shader can emit another.
using PrimitiveId = Marked<UInt, Semantic::PrimitiveId>;
using SampleIndex = Marked<UInt, Semantic::SampleIndex>;
using SamplePosition = Marked<Vec2, Semantic::SamplePosition>;
using SampleCount = Marked<UInt, Semantic::SampleCount>;
/// This pixel of the subpass's input number `Index`; in a multisampled pass it runs the shader once for each sample.
template <int Index, class T = Vec4>
using InputAttachment = Marked<T, Semantic::InputAttachment, Interpolation::Flat, Sampling::Center, Index>;

// Members of what fragment shaders return. SampleMask can be a parameter too.
using FragDepth = Marked<Float, Semantic::FragDepth>;
using SampleMask = Marked<UInt, Semantic::SampleMask>;

/// A fragment shader's parameter that converts to Bool. Points and lines face the front.
struct FrontFacing {
    UInt value;
    TESSERA_INLINE operator Bool() const { return !(value == 0); }
};

/// What a vertex shader returns, unless it returns the position alone. Varyings is a struct of lanes and vectors.
template <class Varyings>
struct VertexOutput {
    Position position;
    Varyings varyings;
};
template <class Varyings>
VertexOutput(Vec4, Varyings) -> VertexOutput<Varyings>;

namespace reflection {

template <class T>
constexpr ScalarType scalar_type_of() {
    using Scalar = typename T::Scalar;
    if (std::is_same_v<Scalar, float>) return ScalarType::Float;
    return std::is_signed_v<Scalar> ? ScalarType::Sint : ScalarType::Uint;
}

template <class T>
struct VariableOf {};
template <class T>
    requires requires { typename T::Scalar; }
struct VariableOf<T> {
    static constexpr ShaderVariable value{.type = scalar_type_of<T>(), .components = component_count<T>};
};
template <class T, Semantic Meaning, Interpolation How, Sampling Where, int Location>
struct VariableOf<Marked<T, Meaning, How, Where, Location>> {
    static constexpr ShaderVariable value{Meaning, scalar_type_of<T>(), component_count<T>, How, Where, Location};
};
template <>
struct VariableOf<FrontFacing> {
    static constexpr ShaderVariable value{.semantic = Semantic::FrontFacing, .type = ScalarType::Uint};
};

template <class T>
concept Variable = requires { VariableOf<T>::value; };

/// Stands in for one member in an aggregate's initialiser, and notes which type it was asked to become. Braces are
/// elided around nested structs and arrays, so those are flattened.
struct Probe {
    std::vector<ShaderVariable>* found;

    template <Variable T>
    operator T() const {
        found->push_back(VariableOf<T>::value);
        return T();
    }
};

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-braces"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

/// Adds one Probe at a time until T takes no more.
template <class T, class... Probes>
void probe_members(const Probe& probe, const Probes&... probes) {
    if constexpr (requires { T{probes..., probe}; }) {
        probe_members<T>(probe, probes..., probe);
    } else {
        [[maybe_unused]] const T filled{probes...};
    }
}

#pragma GCC diagnostic pop

/// Lanes, a vector, or a struct that starts with one.
template <class T>
concept LaneData = Variable<T> || (std::is_aggregate_v<T> && alignof(T) == alignof(Register));

template <class T>
inline constexpr uint32_t registers_in = 0;
template <LaneData T>
inline constexpr uint32_t registers_in<T> = sizeof(T) / sizeof(Register);

/// A type that lists its own variables.
template <class T>
concept Arrangement = requires(std::vector<ShaderVariable>& found) { T::list_own_variables(found); };

template <class T>
void list_variables(std::vector<ShaderVariable>& found) {
    if constexpr (Arrangement<T>) {
        T::list_own_variables(found);
    } else if constexpr (Variable<T>) {
        found.push_back(VariableOf<T>::value);
    } else if constexpr (registers_in<T> > 0) {
        probe_members<T>(Probe{&found});
    }
}

}  // namespace reflection
}  // namespace tessera::inline TESSERA_TARGET

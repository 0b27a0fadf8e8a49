// The parameters and results of the shaders that see whole patches and primitives.
#pragma once

#include <tessera/core/limits.hpp>
#include <tessera/shader/parameter.hpp>
#include <tessera/shader/variables.hpp>
#include <tessera/simd/movement.hpp>

namespace tessera::inline TESSERA_TARGET {

namespace reflection {

/// Lists T's variables, and lets `change` alter each.
template <class T>
void list_changed(std::vector<ShaderVariable>& found, auto change) {
    const size_t first = found.size();
    list_variables<T>(found);
    for (size_t i = first; i < found.size(); ++i) change(found[i]);
}

}  // namespace reflection

/// Each lane's patch, or primitive with its adjacent vertices. T is what the stage before returns for one vertex.
/// Take it by const reference.
template <class T, uint32_t Count>
struct Vertices {
    static_assert(Count >= 1 && Count <= limits::patch_points, "a patch has 1 to 32 points");
    static constexpr uint32_t vertex_count = Count;
    T vertex[Count];

    TESSERA_INLINE T& operator[](size_t i) { return vertex[i]; }
    TESSERA_INLINE const T& operator[](size_t i) const { return vertex[i]; }

    static void list_own_variables(std::vector<ShaderVariable>& found) {
        reflection::list_changed<T>(
            found, [](ShaderVariable& variable) { variable.vertex_stride = reflection::registers_in<T>; });
    }
};

/// Outer levels are for the edges u = 0, v = 0, and w = 0 or u = 1 and v = 1; inner levels for a triangle, or along u
/// and v. Isolines have outer.x lines of outer.y segments. An evaluation shader can take this as a parameter.
struct TessLevels {
    Marked<Vec4, Semantic::OuterLevels> outer;
    Marked<Vec2, Semantic::InnerLevels> inner;
};

/// What a control shader returns once for a patch, as an evaluation shader's parameter.
template <class T>
struct PerPatch : T {
    static void list_own_variables(std::vector<ShaderVariable>& found) {
        reflection::list_changed<T>(found, [](ShaderVariable& variable) { variable.semantic = Semantic::PerPatch; });
    }
};

/// What a control shader returns. It runs once for each patch, and makes all of the patch's points.
template <class T, uint32_t Count, class Patch = void>
struct ControlOutput {
    static constexpr uint32_t vertex_count = Count;
    Vertices<T, Count> points;
    TessLevels levels;
    Patch patch;

    static void list_own_variables(std::vector<ShaderVariable>& found) {
        reflection::list_variables<ControlOutput<T, Count>>(found);
        reflection::list_variables<PerPatch<Patch>>(found);
    }
};
template <class T, uint32_t Count>
struct ControlOutput<T, Count, void> {
    static constexpr uint32_t vertex_count = Count;
    Vertices<T, Count> points;
    TessLevels levels;

    static void list_own_variables(std::vector<ShaderVariable>& found) {
        reflection::list_variables<Vertices<T, Count>>(found);
        reflection::list_variables<TessLevels>(found);
    }
};

/// An evaluation shader's place in the patch: (u, v, w) in a triangle and (u, v, 0) otherwise. Each is a multiple of
/// 2^-16, so 1 - u is exact, and two patches that give an edge the same level get the same points on it.
using TessCoord = Marked<Vec3, Semantic::TessCoord>;

/// A parameter that runs a geometry shader Count times for each primitive, and says which time this is.
template <uint32_t Count>
struct Invocation : Marked<UInt, Semantic::InvocationIndex> {
    static_assert(Count >= 1 && Count <= limits::geometry_invocations, "a geometry shader has 1 to 32 invocations");

    static void declare(Shader& shader) { shader.invocations = Count; }
    static void list_own_variables(std::vector<ShaderVariable>& found) {
        reflection::list_variables<Marked<UInt, Semantic::InvocationIndex>>(found);
    }
};

/// The parameter through which a geometry shader gives its vertices; take it by value, and pass it on by reference. T
/// is what a vertex shader would return. Each lane emits as many as it likes, and those after the first `Most` are
/// ignored.
template <class T, Topology Output, uint32_t Most>
class Emitter {
    static_assert(Output == Topology::PointList || Output == Topology::LineStrip || Output == Topology::TriangleStrip,
                  "a geometry shader emits a PointList, a LineStrip or a TriangleStrip");
    static_assert(Most >= 1 && Most <= limits::geometry_vertices, "a geometry shader emits 1 to 256 vertices");
    static constexpr uint32_t own_registers = reflection::registers_in<T>;

public:
    static constexpr int binding_count = 0;
    static constexpr uint32_t emitted_registers = (own_registers + 1) * Most;
    static void declare(Shader& shader) {
        reflection::list_variables<T>(shader.outputs);
        shader.outputs.push_back({.semantic = Semantic::Emitted, .type = ScalarType::Uint});
        for (ShaderVariable& variable : shader.outputs) variable.vertex_stride = own_registers + 1;
        shader.output_vertices = Most;
        shader.output_topology = Output;
    }
    TESSERA_INLINE explicit Emitter(const reflection::Context& context) : outputs_(context.outputs) {}
    /// A copy would write over what the original emits.
    Emitter(const Emitter&) = delete;
    Emitter& operator=(const Emitter&) = delete;

    TESSERA_INLINE void emit(const T& vertex, const Bool& where = true) {
        const Bool emitting = where & (count_ < Most);
        const Register counts = spill(count_);
        // Lanes usually agree on how many they have emitted, and the loop then runs once.
        for (LaneBits left = emitting.bits(); left != 0;) {
            const uint32_t slot = counts.lane[std::countr_zero(left)];
            const Bool lanes = emitting & (count_ == slot);
            write(slot, vertex, lanes);
            left &= ~lanes.bits();
        }
        count_ = select(emitting, count_ + 1, count_);
        next_ = select(emitting, UInt(uint32_t(Emitted::ContinuesStrip)), next_);
    }
    /// The next vertex starts a new strip.
    TESSERA_INLINE void end_primitive(const Bool& where = true) {
        next_ = select(where, UInt(uint32_t(Emitted::StartsStrip)), next_);
    }

private:
    TESSERA_INLINE void write(uint32_t slot, const T& vertex, const Bool& lanes) {
        Register* const to = outputs_ + slot * (own_registers + 1);
        const auto* const from = reinterpret_cast<const Register*>(&vertex);
        if (slot == slots_used_) {
            // All lanes are written the first time, so that those which never emit here still hold a likely vertex.
            *reinterpret_cast<T*>(to) = vertex;
            ++slots_used_;
        } else {
#pragma GCC unroll 16
            for (uint32_t i = 0; i < own_registers; ++i) {
                select(lanes, UInt::load(from + i), UInt::load(to + i)).store(to + i);
            }
        }
        select(lanes, next_, UInt::load(to + own_registers)).store(to + own_registers);
    }

    Int count_ = 0;
    UInt next_ = uint32_t(Emitted::StartsStrip);
    Register* outputs_;
    uint32_t slots_used_ = 0;
};

}  // namespace tessera::inline TESSERA_TARGET

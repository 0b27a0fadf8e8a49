// Turns a lambda into a Shader: its signature gives the interface, and its body is inlined into a loop over packets.
#pragma once

#include <tessera/render_pipeline.hpp>
#include <tessera/shader/parameter.hpp>
#include <tessera/shader/variables.hpp>
#include <tessera/shader/variants.hpp>
#include <type_traits>
#include <utility>

namespace tessera {

namespace detail {
/// Gives the variables their registers and locations, and makes a vertex that is a lone Vec4 its position. Throws
/// ValidationError if they do not fill the shader's registers, as when a struct has a member that is not lane data.
void lay_out_variables(Shader& shader);
}  // namespace detail

inline namespace TESSERA_TARGET {
namespace reflection {

template <class T>
concept Parameter = LaneData<T> || std::is_constructible_v<T, const Context&>;

template <class T>
constexpr uint32_t bindings_in() {
    if constexpr (requires { T::binding_count; }) return T::binding_count;
    return 0;
}

template <class T>
constexpr uint32_t look_aheads_in() {
    if constexpr (requires { T::looks_ahead; }) return T::looks_ahead ? 1 : 0;
    return 0;
}

template <class T>
constexpr uint32_t vertices_in() {
    if constexpr (requires { T::vertex_count; }) return T::vertex_count;
    return 0;
}

template <class T>
constexpr uint32_t registers_emitted_by() {
    if constexpr (requires { T::emitted_registers; }) return T::emitted_registers;
    return 0;
}

template <class Result, class... Parameters>
struct Signature {
    using Output = Result;
    static constexpr uint32_t input_registers = (registers_in<Parameters> + ... + 0);
    static constexpr uint32_t output_registers = (registers_emitted_by<Parameters>() + ... + registers_in<Result>);
    static constexpr uint32_t look_aheads = (look_aheads_in<Parameters>() + ... + 0);
    static constexpr bool parameters_are_known = (Parameter<Parameters> && ...);
    /// Whether each struct among the parameters is a Varyings.
    template <class Varyings>
    static constexpr bool takes_only =
        ((!LaneData<Parameters> || Variable<Parameters> || std::is_same_v<Parameters, Varyings>) && ...);

    static void describe(Shader& shader) {
        (describe_parameter<Parameters>(shader), ...);
        list_variables<Result>(shader.outputs);
        shader.input_registers = input_registers;
        shader.output_registers = output_registers;
        shader.input_vertices = (vertices_in<Parameters>() + ... + 0);
        shader.output_vertices += vertices_in<Result>();
    }

    template <class Function>
    TESSERA_INLINE static Result call(const Register* inputs, const Context& context) {
        return call_with<Function>(inputs, context, std::index_sequence_for<Parameters...>());
    }

private:
    static constexpr std::array<uint32_t, sizeof...(Parameters) + 1> running_total(auto... counts) {
        [[maybe_unused]] uint32_t total = 0;
        return {0, (total += counts)...};
    }

    template <class Function, size_t... I>
    TESSERA_INLINE static Result call_with([[maybe_unused]] const Register* inputs,
                                           [[maybe_unused]] const Context& context,
                                           std::index_sequence<I...> /*indices*/) {
        [[maybe_unused]] constexpr auto first_register = running_total(registers_in<Parameters>...);
        [[maybe_unused]] constexpr auto first_binding = running_total(bindings_in<Parameters>()...);
        [[maybe_unused]] constexpr auto first_look_ahead = running_total(look_aheads_in<Parameters>()...);
        return Function()(
            argument<Parameters>(inputs + first_register[I], context, first_binding[I], first_look_ahead[I])...);
    }

    template <class T>
    TESSERA_INLINE static decltype(auto) argument(const Register* inputs, Context context, uint32_t first_binding,
                                                  uint32_t first_look_ahead) {
        if constexpr (LaneData<T>) {
            return *reinterpret_cast<const T*>(inputs);
        } else {
            context.bindings += first_binding;
            context.look_ahead += first_look_ahead;
            return T(context);
        }
    }

    template <class T>
    static void describe_parameter(Shader& shader) {
        if constexpr (LaneData<T>) list_variables<T>(shader.inputs);
        if constexpr (requires { T::declare(shader); }) T::declare(shader);
    }
};

template <class Function, class Result, class... Parameters>
Signature<Result, std::remove_cvref_t<Parameters>...> signature_of(Result (Function::*)(Parameters...) const);

template <class Function>
concept ShaderLambda = std::is_empty_v<Function> && requires { signature_of(&Function::operator()); };

template <class Function>
using SignatureOf = decltype(signature_of(&Function::operator()));

template <ShaderStage Stage, class Function>
struct Entry {
    using Call = SignatureOf<Function>;
    using Output = typename Call::Output;

    [[gnu::flatten]] static void run(const ShaderBatch& batch) {
        // Lane stores may alias anything, so what is read through `batch` would be read again for each packet.
        const ShaderBatch own = batch;
        std::array<LookAhead, Call::look_aheads> look_aheads;
        for (size_t p = 0; p < own.packets; ++p) {
            const Register* inputs = own.inputs + p * Call::input_registers;
            Register* const outputs = own.outputs + p * Call::output_registers;
            const PacketsAhead packets{inputs, Call::input_registers, uint32_t(own.packets - p)};
            const Context context{own.bindings, own.live + p, Stage == ShaderStage::Fragment,
                                  outputs,      packets,      look_aheads.data()};
            if constexpr (std::is_void_v<Output>) {
                Call::template call<Function>(inputs, context);
            } else {
                *reinterpret_cast<Output*>(outputs) = Call::template call<Function>(inputs, context);
            }
        }
    }
};

template <ShaderStage Stage, class Function>
Shader make_shader() {
    static_assert(ShaderLambda<Function>,
                  "a shader is a lambda with no captures and no `auto` parameters: pass it data through a Uniform or "
                  "PushConstants parameter");
    Shader shader{.stage = Stage};
    if constexpr (ShaderLambda<Function>) {
        using Call = SignatureOf<Function>;
        constexpr bool output_is_known = std::is_void_v<typename Call::Output> || Call::output_registers > 0;
        static_assert(
            Call::parameters_are_known,
            "a shader's parameters are lane types (Float and Vec3, not float and glm::vec3), structs of them, "
            "built-ins such as FragCoord, or resources such as Uniform and Texture2D");
        static_assert(output_is_known, "a shader returns a lane type such as Vec4, a struct of them, or nothing");
        if constexpr (Call::parameters_are_known && output_is_known) {
            Call::describe(shader);
            detail::lay_out_variables(shader);
            find_variants<Entry<Stage, Function>>(shader);
        }
    }
    return shader;
}

template <class Vertex, class Fragment>
constexpr bool varyings_match() {
    if constexpr (ShaderLambda<Vertex> && ShaderLambda<Fragment>) {
        using Output = typename SignatureOf<Vertex>::Output;
        if constexpr (requires { &Output::varyings; }) {
            return SignatureOf<Fragment>::template takes_only<decltype(Output::varyings)>;
        }
    }
    return true;
}

}  // namespace reflection

/// For the optional stages, and for shaders that are defined in one file and put into pipelines in another.
template <class Function>
    requires(!std::is_base_of_v<Shader, Function>)
Shader make_vertex_shader(const Function& /*lambda*/) {
    return reflection::make_shader<ShaderStage::Vertex, Function>();
}
template <class Function>
Shader make_control_shader(const Function& /*lambda*/) {
    return reflection::make_shader<ShaderStage::TessControl, Function>();
}
template <class Function>
Shader make_evaluation_shader(const Function& /*lambda*/) {
    return reflection::make_shader<ShaderStage::TessEvaluation, Function>();
}
template <class Function>
Shader make_geometry_shader(const Function& /*lambda*/) {
    return reflection::make_shader<ShaderStage::Geometry, Function>();
}
template <class Function>
    requires(!std::is_base_of_v<Shader, Function>)
Shader make_fragment_shader(const Function& /*lambda*/) {
    return reflection::make_shader<ShaderStage::Fragment, Function>();
}
inline Shader make_vertex_shader(const Shader& made) { return made; }
inline Shader make_fragment_shader(const Shader& made) { return made; }

}  // namespace TESSERA_TARGET

template <class Vertex, class Fragment>
struct detail::ShaderPair {
    static_assert(reflection::varyings_match<Vertex, Fragment>(),
                  "the varyings do not match: the fragment shader must take the same struct that the vertex shader "
                  "returns in its VertexOutput");

    static Shader vertex(const Vertex& stage) { return make_vertex_shader(stage); }
    static Shader fragment(const Fragment& stage) { return make_fragment_shader(stage); }
};

}  // namespace tessera

// A program's uniforms, textures and buffers, set by name as in OpenGL.
#pragma once

#include <bit>
#include <map>
#include <tessera/program.hpp>
#include <type_traits>

namespace tessera {

namespace detail {

/// Numbers, vectors or matrices of one type, word by word and column by column.
struct UniformValue {
    ScalarType type{};
    uint32_t rows = 1;
    uint32_t columns = 1;
    std::vector<uint32_t> words{};

    template <class T>
    void add(const T& value) {
        if constexpr (std::ranges::range<const T>) {
            for (const auto& element : value) add(element);
        } else if constexpr (requires { T::length(); }) {
            (requires { typename T::col_type; } ? columns : rows) = T::length();
            for (int index = 0; index < T::length(); ++index) add(value[index]);
        } else if constexpr (std::is_same_v<T, bool>) {
            add(uint32_t{value});
        } else {
            static_assert(
                std::is_arithmetic_v<T> && sizeof(T) == sizeof(uint32_t),
                "a uniform takes a float, int32_t, uint32_t or bool, a glm type of those, or a range of such");
            using enum ScalarType;
            type = std::is_floating_point_v<T> ? Float : std::is_signed_v<T> ? Sint : Uint;
            words.push_back(std::bit_cast<uint32_t>(value));
        }
    }
};

}  // namespace detail

/// A name counts in every stage that declares it, whether the stage uses it or not. "[2]" after a name chooses an
/// element of an array. A wrong name or type throws ValidationError, and changes nothing.
class Uniforms {
public:
    /// All values start as zeros.
    Uniforms(Device device, const Program& program);

    /// Sets a loose uniform, a push constant or a member of a uniform block, which "Block.member" names too. The value
    /// is a float, int32_t, uint32_t or bool, a glm vector or matrix, or a range of those for an array.
    void set(std::string_view name, const auto& value) {
        detail::UniformValue words;
        words.add(value);
        set_value(name, words);
    }
    /// The sampler is for GLSL's sampler types, and is left out for its texture and image types.
    void set_texture(std::string_view name, const TextureView& view, const Sampler& sampler = {});
    void set_sampler(std::string_view name, const Sampler& sampler);
    /// A block goes by its type's name. From then on a uniform block's values come from the buffer alone.
    void set_buffer(std::string_view name, const BufferSlice& slice);

    /// Whether any of the calls above knows the name.
    [[nodiscard]] bool has(std::string_view name) const;

    /// Sets the pass's bind groups and push constants, with a copy of the values as they are now. The pass must be the
    /// encoder's. Throws ValidationError if the program uses a texture, sampler or block that has not been set.
    void bind(CommandEncoder& encoder, RenderPass& pass) const;
    void bind(CommandEncoder& encoder, ComputePass& pass) const;

private:
    /// One resource, however many stages declare it.
    struct Slot {
        NamedResource named;
        std::vector<std::string> names{};  ///< What each stage calls it.
        bool used = false;
        bool takes_sampler = false;
        std::vector<uint8_t> bytes{};  ///< Of a uniform block or the push constants.
        bool has_values = false;
        std::map<uint32_t, BindGroupEntry> entries{};  ///< By element.
    };
    /// The indices of what a name means, and the element that it chooses.
    struct Match {
        std::vector<size_t> indices;
        uint32_t element = 0;
    };

    void add_stage(const CompiledShader& shader);
    [[nodiscard]] Match find_values(std::string_view name) const;
    [[nodiscard]] Match find_slots(std::string_view name) const;
    void check_value(std::string_view name, const Match& match, const detail::UniformValue& value) const;
    void set_value(std::string_view name, const detail::UniformValue& value);
    void set_resource(std::string_view name, ResourceKind kind, BindGroupEntry entry);
    void bind_to(CommandEncoder& encoder, auto& pass) const;

    Device device_;
    std::vector<Slot> slots_;
    std::vector<NamedUniform> values_;  ///< Their `block` is an index into slots_.
};

}  // namespace tessera

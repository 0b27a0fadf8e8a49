// Parameters that give a shader its buffers. They are laid out as C++ lays out their types, with no std140 padding.
#pragma once

#include <atomic>
#include <span>
#include <tessera/shader/parameter.hpp>
#include <tessera/simd/movement.hpp>
#include <tessera/simd/vector.hpp>

namespace tessera::inline TESSERA_TARGET {

namespace reflection {

template <class T>
struct LanesOf;
template <>
struct LanesOf<float> {
    using Type = Float;
};
template <std::integral T>
    requires(sizeof(T) == 4)
struct LanesOf<T> {
    using Type = Integer<T>;
};
template <int N, class T>
struct LanesOf<glm::vec<N, T>> {
    using Type = Vec<typename LanesOf<T>::Type, N>;
};
template <int N>
struct LanesOf<glm::mat<N, N, float>> {
    using Type = Mat<N>;
};

/// Where each lane's element starts; lanes that are out of range get zeros to read.
template <class Element>
TESSERA_INLINE std::array<const Element*, lane_count> addresses(std::span<const Element> elements, const UInt& index) {
    alignas(Element) static constexpr std::byte zeros[sizeof(Element)]{};
    const Register indices = spill(index);
    std::array<const Element*, lane_count> result;
    for (int lane = 0; lane < lane_count; ++lane) {
        const uint32_t i = indices.lane[lane];
        result[lane] = i < elements.size() ? elements.data() + i : reinterpret_cast<const Element*>(zeros);
    }
    return result;
}

/// Reads the T at address(lane) into each lane.
template <class T>
TESSERA_INLINE typename LanesOf<T>::Type read_lanes(auto address) {
    constexpr int words = sizeof(T) / 4;
    const auto word_at = [&](int lane, int word) {
        return reinterpret_cast<const std::byte*>(address(lane)) + 4 * word;
    };
    Register registers[words];
    TESSERA_EACH_COMPONENT(group, words / 4) {
        const auto four = load_records([&](int lane) { return word_at(lane, 4 * group); });
        TESSERA_EACH_COMPONENT(i, 4) four[i].store(&registers[4 * group + i]);
    }
    for (int word = words / 4 * 4; word < words; ++word) {
        for (int lane = 0; lane < lane_count; ++lane) std::memcpy(&registers[word].lane[lane], word_at(lane, word), 4);
    }
    return std::bit_cast<typename LanesOf<T>::Type>(registers);
}

template <class T>
constexpr bool holds_floats() {
    if constexpr (std::is_arithmetic_v<T>) {
        return std::is_floating_point_v<T>;
    } else {
        return std::is_floating_point_v<typename T::value_type>;
    }
}

/// Writes each of `lanes` to the T at address(lane), whole and in order of lane.
template <class T>
void write_lanes(const typename LanesOf<T>::Type& value, LaneBits lanes, auto address) {
    auto registers = std::bit_cast<std::array<Register, sizeof(T) / 4>>(value);
    if constexpr (holds_floats<T>()) {
        for (Register& word : registers) canonical(Float::load(&word)).store(&word);
    }
    for_each_lane(lanes, [&](int lane) {
        auto* const bytes = reinterpret_cast<std::byte*>(address(lane));
        for (size_t word = 0; word < registers.size(); ++word) {
            std::memcpy(bytes + 4 * word, &registers[word].lane[lane], 4);
        }
    });
}

template <class T, ResourceKind Kind, uint32_t Group, uint32_t Index>
class Block {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) < alignof(Register),
                  "uniforms are plain data such as float, glm::vec4 and glm::mat4, not lane types");

public:
    static constexpr int binding_count = 1;
    static void declare(Shader& shader) { shader.resources.push_back({Kind, Group, Index, sizeof(T), alignof(T)}); }
    TESSERA_INLINE explicit Block(const Context& context) : value_(static_cast<const T*>(context.bindings->data)) {}

    TESSERA_INLINE const T& operator*() const { return *value_; }
    TESSERA_INLINE const T* operator->() const { return value_; }

private:
    const T* value_;
};

}  // namespace reflection

/// float becomes Float, glm::vec3 becomes Vec3, glm::mat4 becomes Mat4, and so on.
template <class T>
using Lanes = typename reflection::LanesOf<T>::Type;

/// Each lane's own element of an array, such as one inside a uniform. An index out of range reads zeros.
template <class Array>
TESSERA_INLINE auto element_at(const Array& array, const UInt& index) {
    using Element = std::remove_cvref_t<decltype(array[0])>;
    const auto at = reflection::addresses(std::span<const Element>(array), index);
    return reflection::read_lanes<Element>([&](int lane) { return at[lane]; });
}
/// The same for one member of an array of structs.
template <class Array, class Element, class Member>
TESSERA_INLINE Lanes<Member> element_at(const Array& array, const UInt& index, Member Element::* member) {
    const auto at = reflection::addresses(std::span<const Element>(array), index);
    return reflection::read_lanes<Member>([&](int lane) { return &(at[lane]->*member); });
}

/// One T, the same for all lanes: `camera->view_projection`.
template <class T, uint32_t Group, uint32_t Index>
using Uniform = reflection::Block<T, ResourceKind::UniformBuffer, Group, Index>;
template <class T>
using PushConstants = reflection::Block<T, ResourceKind::PushConstants, 0, 0>;

/// An array of T to read. An index out of range reads zeros.
template <class T, uint32_t Group, uint32_t Index>
class Storage {
public:
    static constexpr int binding_count = 1;
    static void declare(Shader& shader) {
        shader.resources.push_back({ResourceKind::StorageBuffer, Group, Index, 0, alignof(T)});
    }
    TESSERA_INLINE explicit Storage(const reflection::Context& context)
        : elements_(static_cast<T*>(context.bindings->data), context.bindings->size / sizeof(T)) {}

    [[nodiscard]] TESSERA_INLINE uint32_t size() const { return uint32_t(elements_.size()); }
    /// One element for all lanes.
    TESSERA_INLINE T operator[](std::integral auto index) const {
        return size_t(index) < elements_.size() ? elements_[index] : T{};
    }
    TESSERA_INLINE auto operator[](const UInt& index) const { return element_at(elements_, index); }
    /// One member of each lane's own element: `lights.load(index, &Light::color)`.
    [[nodiscard]] TESSERA_INLINE auto load(const UInt& index, auto member) const {
        return element_at(elements_, index, member);
    }

protected:
    std::span<T> elements_;
};

/// An array of T to read and write. Writes out of range, and those of helper and discarded lanes, do nothing. The order
/// in which different vertices and fragments write is not fixed, and a vertex may be shaded more than once.
template <class T, uint32_t Group, uint32_t Index>
class WritableStorage : public Storage<T, Group, Index> {
public:
    static void declare(Shader& shader) {
        shader.resources.push_back({ResourceKind::WritableStorageBuffer, Group, Index, 0, alignof(T)});
        shader.traits.has_side_effects = true;
    }
    TESSERA_INLINE explicit WritableStorage(const reflection::Context& context)
        : Storage<T, Group, Index>(context), live_(context.live) {}

    template <std::same_as<T> Whole = T>
    void store(const UInt& index, const Lanes<Whole>& value, const Bool& where = true) const {
        reflection::write_lanes<T>(value, writers(index, where), [&](int lane) { return &element(index, lane); });
    }
    /// One member of each lane's own element: `particles.store(index, &Particle::position, position)`.
    template <class Member, std::same_as<T> Whole>
    void store(const UInt& index, Member Whole::* member, const Lanes<Member>& value, const Bool& where = true) const {
        reflection::write_lanes<Member>(value, writers(index, where),
                                        [&](int lane) { return &(element(index, lane).*member); });
    }

    // For arrays of int32_t and uint32_t. Each returns what the lane's element held before, or 0 if it did nothing.
    using Word = Integer<T>;
    Word atomic_add(const UInt& index, const Word& value, const Bool& where = true) const {
        return each_atomic(index, where, [&](auto word, int lane) { return word.fetch_add(value[lane]); });
    }
    Word atomic_and(const UInt& index, const Word& value, const Bool& where = true) const {
        return each_atomic(index, where, [&](auto word, int lane) { return word.fetch_and(value[lane]); });
    }
    Word atomic_or(const UInt& index, const Word& value, const Bool& where = true) const {
        return each_atomic(index, where, [&](auto word, int lane) { return word.fetch_or(value[lane]); });
    }
    Word atomic_xor(const UInt& index, const Word& value, const Bool& where = true) const {
        return each_atomic(index, where, [&](auto word, int lane) { return word.fetch_xor(value[lane]); });
    }
    Word atomic_min(const UInt& index, const Word& value, const Bool& where = true) const {
        return replace_if(index, value, where, [&](T held, int lane) { return value[lane] < held; });
    }
    Word atomic_max(const UInt& index, const Word& value, const Bool& where = true) const {
        return replace_if(index, value, where, [&](T held, int lane) { return value[lane] > held; });
    }
    Word atomic_exchange(const UInt& index, const Word& value, const Bool& where = true) const {
        return each_atomic(index, where, [&](auto word, int lane) { return word.exchange(value[lane]); });
    }
    /// Writes `value` only if the element holds `expected`.
    Word atomic_compare_exchange(const UInt& index, const Word& expected, const Word& value,
                                 const Bool& where = true) const {
        return replace_if(index, value, where, [&](T held, int lane) { return held == expected[lane]; });
    }

private:
    Word each_atomic(const UInt& index, const Bool& where, auto operation) const {
        static_assert(std::integral<T> && sizeof(T) == 4, "atomics need a WritableStorage of int32_t or uint32_t");
        T before[lane_count]{};
        for_each_lane(writers(index, where),
                      [&](int lane) { before[lane] = operation(std::atomic_ref(element(index, lane)), lane); });
        return Word::load(before);
    }
    Word replace_if(const UInt& index, const Word& value, const Bool& where, auto should_replace) const {
        return each_atomic(index, where, [&](auto word, int lane) {
            T held = word.load();
            while (should_replace(held, lane) && !word.compare_exchange_weak(held, value[lane])) {
            }
            return held;
        });
    }
    [[nodiscard]] T& element(const UInt& index, int lane) const { return this->elements_[index[lane]]; }
    [[nodiscard]] LaneBits writers(const UInt& index, const Bool& where) const {
        return (where & (index < this->size())).bits() & *live_;
    }

    const LaneBits* live_;
};

}  // namespace tessera::inline TESSERA_TARGET

// Extends a function of Floats to vectors, one component at a time.
#pragma once

#include <algorithm>
#include <tessera/simd/vector.hpp>

namespace tessera::inline TESSERA_TARGET::componentwise {

/// Component i of a vector. A scalar stands for all components.
TESSERA_INLINE Float component(const Float& scalar, int /*i*/) { return scalar; }
template <int N>
TESSERA_INLINE Float component(const Vec<Float, N>& vector, int i) {
    return vector[i];
}
template <int N>
TESSERA_INLINE Float component(const glm::vec<N, float>& vector, int i) {
    return vector[i];
}

template <class... Operands>
inline constexpr int size = std::max({component_count<Operands>...});
template <class... Operands>
using Result = Vec<Float, size<Operands...>>;

template <class T>
concept HasLanes = requires { typename T::Scalar; };
template <class T>
concept Operand = requires(const T& operand) { componentwise::component(operand, 0); };

/// Scalars and vectors of one size. A call without any lanes is left to glm.
template <class... Operands>
concept Applies = (Operand<Operands> && ...) && (HasLanes<Operands> || ...) && (size<Operands...> > 1) &&
                  ((component_count<Operands> == 1 || component_count<Operands> == size<Operands...>) && ...);

/// The same, without scalars.
template <class... Operands>
concept Vectors = Applies<Operands...> && ((component_count<Operands> > 1) && ...);

}  // namespace tessera::inline TESSERA_TARGET::componentwise

#define TESSERA_COMPONENTWISE(function)                                                       \
    template <class... Operands>                                                              \
        requires componentwise::Applies<Operands...>                                          \
    TESSERA_INLINE componentwise::Result<Operands...> function(const Operands&... operands) { \
        TESSERA_RETURN_COMPONENTS(componentwise::Result<Operands...>,                         \
                                  function(componentwise::component(operands, i)...));        \
    }

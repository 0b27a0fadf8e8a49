// What the parameters of a shader that are not lane data have in common.
#pragma once

#include <tessera/core/look_ahead.hpp>
#include <tessera/core/shader_interface.hpp>
#include <tessera/simd/target.hpp>

namespace tessera::inline TESSERA_TARGET::reflection {

/// What a parameter is made from, for one packet. A parameter type has a constructor from this, a static
/// `declare(Shader&)` that notes what it needs, and `binding_count`, the number of resources that it declares.
struct Context {
    const Binding* bindings;  ///< Starts at the parameter's own.
    LaneBits* live;
    bool lanes_form_quads;
    Register* outputs;
    PacketsAhead packets;
    LookAhead* look_ahead;  ///< The parameter's own, if it sets `looks_ahead`.
};

}  // namespace tessera::inline TESSERA_TARGET::reflection

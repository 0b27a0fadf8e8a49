#include "rasterizer/depth_stencil.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

Int apply(StencilOp op, const Int& value, int reference) {
    switch (op) {
        case StencilOp::Keep: break;
        case StencilOp::Zero: return 0;
        case StencilOp::Replace: return reference;
        case StencilOp::IncrementClamp: return min(value + 1, 0xFF);
        case StencilOp::DecrementClamp: return max(value - 1, 0);
        case StencilOp::Invert: return ~value;
        case StencilOp::IncrementWrap: return value + 1;
        case StencilOp::DecrementWrap: return value - 1;
    }
    return value;
}

/// Tests and updates the lanes of one face, and returns those that passed the stencil test.
LaneBits test_face(const StencilFace& face, int reference, LaneBits lanes, LaneBits depth_passed, Int& stencil) {
    if (lanes == 0) return 0;
    const LaneBits passed =
        lanes & compare(face.compare, Int(reference & face.read_mask), stencil & face.read_mask).bits();
    const auto update = [&](StencilOp op, LaneBits where) {
        if (op == StencilOp::Keep || where == 0) return;
        const Int changes = (apply(op, stencil, reference) ^ stencil) & face.write_mask;
        stencil = select(Bool::from_bits(where), stencil ^ changes, stencil);
    };
    update(face.fail_op, lanes & ~passed);
    update(face.depth_fail_op, passed & ~depth_passed);
    update(face.pass_op, passed & depth_passed);
    return passed;
}

}  // namespace

[[gnu::noinline]] LaneBits test_stencil(const StencilState& state, LaneBits covered, LaneBits back_facing,
                                        LaneBits depth_passed, Int& stencil) {
    const LaneBits front = test_face(state.faces[0], state.reference[0], covered & ~back_facing, depth_passed, stencil);
    return front | test_face(state.faces[1], state.reference[1], covered & back_facing, depth_passed, stencil);
}

}  // namespace tessera::inline TESSERA_TARGET

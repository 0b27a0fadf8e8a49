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

LaneBits test_values(const RasterState& state, LaneBits covered, LaneBits back_facing, const Int& depth,
                     DepthStencilValues& values, SampleCounts& counts) {
    const LaneBits depth_passed = compare(state.depth.compare, depth, values.depth).bits();
    LaneBits stencil_passed = covered;
    if (const StencilState& stencil = state.stencil; stencil.active) {
        stencil_passed =
            test_face(stencil.faces[0], stencil.reference[0], covered & ~back_facing, depth_passed, values.stencil);
        stencil_passed |=
            test_face(stencil.faces[1], stencil.reference[1], covered & back_facing, depth_passed, values.stencil);
    }
    const LaneBits passed = stencil_passed & depth_passed;
    values.depth = depth;
    counts.failed_stencil += std::popcount(covered & ~stencil_passed);
    counts.failed_depth += std::popcount(stencil_passed & ~depth_passed);
    counts.passed += std::popcount(passed);
    return passed;
}

}  // namespace tessera::inline TESSERA_TARGET

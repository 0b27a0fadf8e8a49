#include "rasterizer/stencil.hpp"

#include <tuple>

namespace tessera::raster {

namespace {

StencilUpdate update_for(StencilOp op, int32_t reference) {
    switch (op) {
        case StencilOp::Keep: break;
        case StencilOp::Zero: return {.changes = true, .kept = 0};
        case StencilOp::Replace: return {.changes = true, .kept = 0, .flipped = reference};
        case StencilOp::IncrementClamp: return {.changes = true, .step = 1, .highest = 0xFF};
        case StencilOp::DecrementClamp: return {.changes = true, .step = -1, .lowest = 0};
        case StencilOp::Invert: return {.changes = true, .flipped = 0xFF};
        case StencilOp::IncrementWrap: return {.changes = true, .step = 1};
        case StencilOp::DecrementWrap: return {.changes = true, .step = -1};
    }
    return {};
}

/// The first of the values with which `reference` passes, and their number.
std::pair<int32_t, int32_t> passing_values(Compare compare, int32_t reference) {
    switch (compare) {
        case Compare::Never: return {0, 0};
        case Compare::Less: return {reference + 1, 0xFF - reference};
        case Compare::Equal: return {reference, 1};
        case Compare::LessEqual: return {reference, 0x100 - reference};
        case Compare::Greater: return {0, reference};
        case Compare::NotEqual: return {reference + 1, 0xFF};
        case Compare::GreaterEqual: return {0, reference + 1};
        case Compare::Always: break;
    }
    return {0, 0x100};
}

}  // namespace

StencilRule::StencilRule(const StencilFace& face, uint8_t reference)
    : read_mask(face.read_mask),
      write_mask(face.write_mask),
      on_fail(update_for(face.fail_op, reference)),
      on_depth_fail(update_for(face.depth_fail_op, reference)),
      on_pass(update_for(face.pass_op, reference)) {
    std::tie(first_passing, passing_count) = passing_values(face.compare, reference & face.read_mask);
}

}  // namespace tessera::raster

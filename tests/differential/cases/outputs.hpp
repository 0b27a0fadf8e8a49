// Chooses a raster case's attachments, and the state by which its pipelines write to them.
#pragma once

#include "tests/differential/cases/choices.hpp"
#include "tests/differential/programs/programs.hpp"

namespace tessera::test {

/// What the pipelines of one case have in common.
struct Attachments {
    std::vector<Format> colors;
    Format depth = Format::Undefined;
    uint32_t samples = 1;
};

enum class Shape : uint8_t { Triangles, Points, Lines };

/// llvmpipe 22.3 cuts through the samples of the pixels along a scissor rectangle's or a viewport's sides.
inline bool can_scissor(const Attachments& attachments) { return attachments.samples == 1; }
bool tests_equality(const DepthStencilState& depth);

Attachments choose_attachments(Choices& state);
Effect choose_effect(Choices& state, const Attachments& attachments, Shape shape);
ColorTargetState choose_target(Choices& state, Format format);
DepthStencilState choose_depth_stencil(Choices& state, Format format);

}  // namespace tessera::test

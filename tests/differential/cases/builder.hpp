// What every generator needs to put its case together.
#pragma once

#include <algorithm>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "tests/differential/cases/cases.hpp"

namespace tessera::test {

class CaseBuilder {
    bench::Frame& frame_;
    Case case_;

public:
    CaseBuilder(bench::Frame& frame, uint32_t seed);

    Choices state;  ///< For what llvmpipe compiles into code. How it is used must not depend on `data`.
    Choices data;   ///< For all else.
    Extent size;    ///< Of the attachments.

    bench::BufferId buffer(const auto& elements) { return add_buffer(std::as_bytes(std::span(elements))); }
    bench::UniformBlock uniform(const auto& block) { return {buffer(std::span(&block, 1)), 0, sizeof(block)}; }
    bench::TextureId texture(bench::TextureData texture);
    bench::SamplerId sampler(const SamplerState& sampler);
    bench::PipelineId pipeline(bench::Pipeline pipeline);
    void pass(bench::Pass pass) { frame_.passes.push_back(std::move(pass)); }

    /// A cleared attachment whose picture is compared, after a resolve if it has several samples.
    bench::ColorTarget color_target(Format format, uint32_t samples = 1);
    void compare(const PictureResult& picture) { case_.pictures.push_back(picture); }
    void compare(const BufferResult& buffer) { case_.buffers.push_back(buffer); }

    /// For lines, whose ends llvmpipe 22.3 loses where they reach less than a pixel into another of its tiles.
    void keep_to_one_tile() { size = {std::min(size.width, 64U), std::min(size.height, 64U)}; }
    [[nodiscard]] Viewport whole_viewport() const { return {0, 0, float(size.width), float(size.height)}; }
    glm::vec4 vector(float low, float high);
    /// Texels or vertex attributes. Those that are floats lie between 0 and 1.
    bench::Bytes noise(Format format, size_t count);
    void fill_with_noise(bench::TextureData& texture);

    Case finish() { return std::move(case_); }

private:
    bench::BufferId add_buffer(std::span<const std::byte> bytes);
};

}  // namespace tessera::test

// One run of fuzzed calls on one device.
#pragma once

#include <functional>
#include <string>
#include <tessera/device.hpp>

#include "tests/fuzz/choices.hpp"

namespace tessera::fuzz {

/// What a program could see of a run. It must not depend on the device.
struct Outcome {
    std::vector<std::string> refusals;
    std::vector<std::vector<uint8_t>> contents;
    uint32_t draws = 0;
};

/// Resources go into pools from which any later call may take them, so calls meet objects made for something else.
struct Session {
    Device device;
    Choices choices;
    std::vector<Texture> textures{};
    std::vector<Buffer> buffers{};
    Outcome outcome{};

    /// A refused call has no effect, so the run goes on.
    void attempt(const std::function<void()>& call);

    uint32_t small(uint32_t count) { return choices.near(choices.below(count)); }
    Format format() { return choices.enumerator(Format(format_count - 1)); }
    Extent extent() {
        return {1 + choices.below(choices.among({8, 80})), 1 + choices.below(choices.among({8, 80})), 1};
    }
    std::vector<uint8_t> noise(size_t size);

    /// These follow their argument, but rarely not.
    Texture texture(TextureDescriptor descriptor);
    TextureView view(const Texture& texture, TextureViewDescriptor descriptor = {});
    BufferSlice slice(const Buffer& buffer);

    Texture any_texture();
    Buffer any_buffer();
};

void record_transfer(Session& session, CommandEncoder& encoder);
void record_pass(Session& session, CommandEncoder& encoder);

/// What a pipeline must agree with.
struct PassShape {
    Extent size;
    std::vector<Format> colors;
    Format depth = Format::Undefined;
    uint32_t samples = 1;
};
void record_draw(Session& session, RenderPass& pass, const PassShape& shape);

}  // namespace tessera::fuzz

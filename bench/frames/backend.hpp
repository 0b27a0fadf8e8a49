// The renderers that can draw a Frame. Their failures are exceptions with one-line messages.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <tessera/device.hpp>

#include "bench/frames/frame.hpp"

namespace tessera::bench {

/// A back end lacks a feature that a frame needs. The message starts with "lacks".
class Unsupported : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// One frame, with its resources made and its shaders compiled.
class Player {
public:
    virtual ~Player() = default;

    /// Records the frame, submits it and waits until it is finished.
    virtual void render() = 0;
    /// A slice of one sample a pixel. Depth32FloatStencil8 gives Depth32Float, or R8Uint for its stencil aspect.
    virtual Image read(const Slice& slice, Aspect aspect) = 0;
    virtual Bytes read(BufferId buffer) = 0;
    /// Of the last frame. Only Tessera has any.
    [[nodiscard]] virtual std::vector<PassStatistics> statistics() const { return {}; }
};

class Backend {
public:
    virtual ~Backend() = default;

    /// One word.
    [[nodiscard]] virtual std::string name() const = 0;
    /// Its version or instruction set.
    [[nodiscard]] virtual std::string description() const = 0;
    /// The player keeps no reference to `frame`.
    [[nodiscard]] virtual std::unique_ptr<Player> load(const Frame& frame) const = 0;
};

/// Changes a copy of a frame's pipelines, before Tessera makes its own of them.
using PipelineChange = std::function<void(std::vector<Pipeline>&)>;

std::unique_ptr<Backend> make_tessera_backend(const Device& device, const PipelineChange& change = {});

/// OpenGL 4.5 through surfaceless EGL. Mesa takes its settings from the environment, once in a process: call this
/// before other threads start, and with one thread count only.
std::unique_ptr<Backend> make_llvmpipe_backend(unsigned threads);

/// The first device of the driver that has this manifest. The same holds as for llvmpipe. It needs the library
/// tessera_bench_vulkan.
std::unique_ptr<Backend> make_vulkan_backend(const std::filesystem::path& manifest, unsigned threads);

}  // namespace tessera::bench

// The OpenGL objects of one frame. They belong to the current context, and go when it is destroyed.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <tessera/image.hpp>
#include <tuple>
#include <utility>
#include <vector>

#include "bench/frames/frame.hpp"
#include "bench/frames/gl/enums.hpp"
#include "bench/frames/gl/programs.hpp"

namespace tessera::bench::gl {

struct TextureObject {
    GLuint name = 0;
    TextureData shape{};  ///< Without its texels.
};

/// Whatever is asked for twice is made once, so that draws which could share an object do.
class Objects {
public:
    explicit Objects(const Frame& frame);

    [[nodiscard]] GLuint buffer(BufferId id) const { return buffers_.at(id); }
    [[nodiscard]] GLuint sampler(SamplerId id) const { return samplers_.at(id); }
    [[nodiscard]] const FormatInfo& format(const Slice& slice) const;
    GLuint texture(TextureId id, Aspect aspect);
    /// A 2D texture, or an array of several layers, that shares the texels from the slice on.
    GLuint view(const Slice& slice, uint32_t layers = 1);

    /// OpenGL has no viewports of negative height, so a program for one is a program of its own.
    GLuint program(const Pipeline& pipeline, bool upside_down);
    GLuint vertex_array(const Pipeline& pipeline, const Geometry& geometry);
    GLuint framebuffer(const std::vector<Slice>& colors, const std::optional<Slice>& depth_stencil = {},
                       uint32_t layers = 1);

    [[nodiscard]] Image read(const Slice& slice, Aspect aspect) const;
    [[nodiscard]] Bytes read(BufferId id) const;

private:
    void attach(GLuint framebuffer, GLenum point, const Slice& slice, uint32_t layers);

    std::vector<GLuint> buffers_;
    std::vector<TextureObject> textures_;
    std::vector<GLuint> samplers_;
    std::map<TextureId, GLuint> stencil_views_;
    std::map<std::pair<Slice, uint32_t>, GLuint> slice_views_;
    std::map<ProgramSource, GLuint> programs_;
    std::map<std::vector<uint32_t>, GLuint> vertex_arrays_;
    std::map<std::tuple<std::vector<Slice>, std::optional<Slice>, uint32_t>, GLuint> framebuffers_;
};

}  // namespace tessera::bench::gl

#include "bench/frames/gl/script.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "bench/frames/gl/feedback.hpp"
#include "bench/frames/gl/state.hpp"

namespace tessera::bench::gl {

namespace {

std::function<void()> draw_call(GLenum mode, const Geometry& geometry) {
    if (geometry.indirect) return [=] { glDrawArraysIndirect(mode, nullptr); };
    const auto count = GLsizei(geometry.count);
    const auto instances = GLsizei(geometry.instances);
    const GLuint first_instance = geometry.first_instance;
    if (!geometry.indices) {
        const auto first = GLint(geometry.first);
        return [=] { glDrawArraysInstancedBaseInstance(mode, first, count, instances, first_instance); };
    }
    const GLenum type = index_types[geometry.indices->format];
    const uintptr_t offset = uintptr_t{geometry.first} * (type == GL_UNSIGNED_SHORT ? 2 : 4);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset into a buffer as a pointer.
    const auto* first = reinterpret_cast<const void*>(offset);
    const GLint base = geometry.base_vertex;
    return [=] {
        glDrawElementsInstancedBaseVertexBaseInstance(mode, count, type, first, instances, base, first_instance);
    };
}

template <class T>
std::function<void()> clear_call(void (*clear)(GLenum, GLint, const T*), GLenum buffer, GLint target, Clear value) {
    const std::array channels{T(value.r), T(value.g), T(value.b), T(value.a)};
    return [=] { clear(buffer, target, channels.data()); };
}

/// Each subpass is a framebuffer, and reads its inputs as textures.
class PassWriter {
public:
    PassWriter(Recorder& gl, Objects& objects, const Frame& frame, const Pass& pass)
        : gl_(gl), objects_(objects), frame_(frame), pass_(pass), bounds_(bounds_of(frame, pass)) {}

    void write() {
        for (const SubpassDraws& subpass : pass_.subpasses) {
            bind_inputs(subpass.attachments.inputs);
            begin_drawing_to(subpass.attachments.colors);
            if (subpass.stream) begin_stream(subpass);
            for (const Draw* before = nullptr; const Draw& draw : subpass.draws) {
                write_draw(draw, std::exchange(before, &draw));
            }
            if (subpass.stream) end_stream(subpass);
        }
        for (uint32_t color = 0; color < pass_.colors.size(); ++color) {
            ensure_loaded(color);
            resolve(pass_.colors[color]);
        }
    }

private:
    void bind_inputs(const std::vector<uint32_t>& inputs) {
        for (GLuint unit = first_input_binding; const uint32_t input : inputs) {
            const bool depth = input == Subpass::depth && pass_.depth_stencil;
            if (depth) {
                begin_drawing_to({});
                gl_.call(glTextureBarrier);
            } else {
                ensure_loaded(input);
            }
            const Slice slice = depth ? pass_.depth_stencil->slice : pass_.colors.at(input).slice;
            gl_.set<1>(glBindTextureUnit, unit++, objects_.view(slice));
        }
    }

    void begin_stream(const SubpassDraws& subpass) {
        const Draw& draw = subpass.draws.at(0);
        const Pipeline& pipeline = frame_.pipelines.at(draw.pipeline);
        set_pipeline(pipeline, viewport_of(draw, bounds_));
        for (GLuint slot = 0; const BufferId id : subpass.stream->buffers) {
            gl_.set<2>(glBindBufferBase, GL_TRANSFORM_FEEDBACK_BUFFER, slot++, objects_.buffer(id));
        }
        gl_.call([corners = streamed_corners(pipeline)] { begin_feedback(corners); });
    }

    void end_stream(const SubpassDraws& subpass) {
        const uint32_t corners = streamed_corners(frame_.pipelines.at(subpass.draws.at(0).pipeline));
        gl_.call([corners, counts = objects_.buffer(subpass.stream->counts)] { end_feedback(corners, counts); });
    }

    /// For an attachment that is needed before any subpass has drawn to it.
    void ensure_loaded(uint32_t color) {
        if (!loaded_.contains(color)) begin_drawing_to({color});
    }

    // Clearing only when an attachment is first drawn to lets llvmpipe clear and draw a tile in one visit.
    void begin_drawing_to(const std::vector<uint32_t>& colors) {
        std::vector<Slice> slices(colors.size());
        std::ranges::transform(colors, slices.begin(), [&](uint32_t color) { return pass_.colors.at(color).slice; });
        const auto& depth = pass_.depth_stencil;
        gl_.set(glBindFramebuffer, GL_DRAW_FRAMEBUFFER,
                objects_.framebuffer(slices, depth ? std::optional(depth->slice) : std::nullopt, pass_.layers));
        for (GLint target = 0; target < std::ssize(colors); ++target) {
            if (loaded_.insert(colors[target]).second) load_color(target, pass_.colors[colors[target]]);
        }
        if (depth && loaded_.insert(Subpass::depth).second) load_depth_stencil(*depth);
    }

    void load_color(GLint target, const ColorTarget& color) {
        const Clear* value = std::get_if<Clear>(&color.load);
        if (value == nullptr) return;
        reach_whole_area();
        set_write_mask(gl_, target, ColorWrite::All);
        switch (objects_.format(color.slice).scalar_type()) {
            case ScalarType::Float: gl_.call(clear_call(glClearBufferfv, GL_COLOR, target, *value)); break;
            case ScalarType::Sint: gl_.call(clear_call(glClearBufferiv, GL_COLOR, target, *value)); break;
            case ScalarType::Uint: gl_.call(clear_call(glClearBufferuiv, GL_COLOR, target, *value)); break;
        }
    }

    void load_depth_stencil(const DepthStencilTarget& target) {
        reach_whole_area();
        if (const auto* clear = std::get_if<ClearDepth>(&target.depth_load)) {
            gl_.set(glDepthMask, GL_TRUE);
            gl_.call(clear_call(glClearBufferfv, GL_DEPTH, 0, {clear->depth}));
        }
        const auto* clear = std::get_if<ClearStencil>(&target.stencil_load);
        if (clear != nullptr && objects_.format(target.slice).stencil) {
            gl_.set<1>(glStencilMaskSeparate, GL_FRONT, 0xFF);
            gl_.call(clear_call(glClearBufferiv, GL_STENCIL, 0, {double(clear->value)}));
        }
    }

    void resolve(const ColorTarget& color) {
        if (!color.resolve) return;
        reach_whole_area();
        gl_.call([from = objects_.framebuffer({color.slice}), to = objects_.framebuffer({*color.resolve}),
                  width = GLint(bounds_.width), height = GLint(bounds_.height)] {
            glBlitNamedFramebuffer(from, to, 0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        });
    }

    /// Clears and blits obey some of the state that draws leave behind.
    void reach_whole_area() {
        gl_.enable(GL_RASTERIZER_DISCARD, false);
        set_scissor(bounds_);
    }

    void set_scissor(const Rect& scissor) {
        const Rect kept = intersection(scissor, pass_.area.value_or(bounds_));
        gl_.enable(GL_SCISSOR_TEST, kept != bounds_);
        if (kept != bounds_) gl_.set(glScissor, kept.x, kept.y, GLsizei(kept.width), GLsizei(kept.height));
    }

    void set_pipeline(const Pipeline& pipeline, const Viewport& viewport) {
        gl_.set(glUseProgram, objects_.program(pipeline, viewport.height < 0));
        set_viewport(gl_, viewport);
        set_primitive_state(gl_, pipeline.primitive);
        enable_clip_distances(gl_, pipeline.program.last_stage());
        if (const Shader& control = pipeline.program.control.shader) {
            gl_.set<1>(glPatchParameteri, GL_PATCH_VERTICES, GLint(control.input_vertices));
        }
        set_depth_state(gl_, pipeline.depth_stencil);
        set_bias_state(gl_, pipeline.depth_stencil.bias);
        set_multisample_state(gl_, pipeline.multisample, pipeline.primitive.rasterizer_discard);
        for (GLuint i = 0; i < pipeline.targets.size(); ++i) set_target_state(gl_, i, pipeline.targets[i]);
    }

    void bind_resources(const Draw& draw) {
        for (GLuint slot = 0; const UniformBlock& block : draw.uniforms) {
            gl_.set<2>(glBindBufferRange, GL_UNIFORM_BUFFER, slot++, objects_.buffer(block.buffer), block.offset,
                       block.size);
        }
        for (GLuint unit = 0; const SampledTexture& sampled : draw.textures) {
            gl_.set<1>(glBindTextureUnit, unit, objects_.texture(sampled.texture, sampled.aspect));
            gl_.set<1>(glBindSampler, unit++, objects_.sampler(sampled.sampler));
        }
    }

    void write_draw(const Draw& draw, const Draw* before) {
        const Pipeline& pipeline = frame_.pipelines.at(draw.pipeline);
        if (before == nullptr || draw.pipeline != before->pipeline || draw.viewport != before->viewport) {
            set_pipeline(pipeline, viewport_of(draw, bounds_));
        }
        set_scissor(draw.scissor.value_or(bounds_));
        set_stencil_state(gl_, pipeline.depth_stencil, draw.stencil_reference);
        const auto [red, green, blue, alpha] = draw.blend_constant;
        gl_.set(glBlendColor, red, green, blue, alpha);
        bind_resources(draw);
        gl_.set(glBindVertexArray, objects_.vertex_array(pipeline, draw.geometry));
        if (const auto& id = draw.geometry.indirect) {
            gl_.set<1>(glBindBuffer, GL_DRAW_INDIRECT_BUFFER, objects_.buffer(*id));
        }
        gl_.call(draw_call(topologies[pipeline.primitive.topology], draw.geometry));
    }

    Recorder& gl_;
    Objects& objects_;
    const Frame& frame_;
    const Pass& pass_;
    Rect bounds_;
    std::set<uint32_t> loaded_;  ///< Attachments whose load operation is done, numbered as in a Subpass.
};

Script write_script(Recorder& gl, const Frame& frame, Objects& objects) {
    for (const GLenum feature : {GL_FRAMEBUFFER_SRGB, GL_PROGRAM_POINT_SIZE, GL_TEXTURE_CUBE_MAP_SEAMLESS}) {
        gl.enable(feature, true);
    }
    gl.enable(GL_DITHER, false);
    gl.set(glPointParameteri, GL_POINT_SPRITE_COORD_ORIGIN, GL_LOWER_LEFT);
    for (const Pass& pass : frame.passes) PassWriter(gl, objects, frame, pass).write();
    return gl.take();
}

}  // namespace

Scripts write_scripts(const Frame& frame, Objects& objects) {
    Recorder gl;
    return {write_script(gl, frame, objects), write_script(gl, frame, objects)};
}

}  // namespace tessera::bench::gl

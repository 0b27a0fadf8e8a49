#include "bench/frames/gl/state.hpp"

#include <EGL/egl.h>

#include <cmath>

namespace tessera::bench::gl {

namespace {

void set_blending(GLuint target, bool on) { (on ? glEnablei : glDisablei)(GL_BLEND, target); }

/// It is newer than OpenGL 4.5, so libOpenGL does not export it.
void set_depth_bias(float slope_scale, float constant, float clamp) {
    static const auto set = reinterpret_cast<PFNGLPOLYGONOFFSETCLAMPPROC>(eglGetProcAddress("glPolygonOffsetClamp"));
    set(slope_scale, constant, clamp);
}

}  // namespace

void set_primitive_state(Recorder& gl, const PrimitiveState& state) {
    gl.enable(GL_PRIMITIVE_RESTART_FIXED_INDEX, state.primitive_restart && !is_list(state.topology));
    gl.set(glFrontFace, front_faces[state.front_face]);
    gl.enable(GL_CULL_FACE, state.cull_mode != CullMode::None);
    if (state.cull_mode != CullMode::None) gl.set(glCullFace, cull_modes[state.cull_mode]);
    gl.set(glPolygonMode, GL_FRONT_AND_BACK, polygon_modes[state.polygon_mode]);
    gl.set(glProvokingVertex, provoking_vertices[state.provoking_vertex]);
    gl.set(glClipControl, GL_LOWER_LEFT, depth_ranges[state.depth_range]);
    gl.enable(GL_DEPTH_CLAMP, state.depth_clamp);
    gl.set(glLineWidth, state.line_width);
}

/// OpenGL has to be told how many there are, and the shader's C++ form knows.
void enable_clip_distances(Recorder& gl, const Shader& last_stage) {
    GLenum count = 0;
    for (const ShaderVariable& output : last_stage.outputs) {
        if (output.semantic == Semantic::ClipDistance) count += output.components;
    }
    for (GLenum i = 0; i < limits::clip_and_cull_distances; ++i) gl.enable(GL_CLIP_DISTANCE0 + i, i < count);
}

/// For all polygon modes at once, since llvmpipe biases filled triangles if any mode is biased.
void set_bias_state(Recorder& gl, const DepthBias& bias) {
    const bool biased = bias.constant != 0 || bias.slope_scale != 0;
    for (const GLenum mode : polygon_offsets.values) gl.enable(mode, biased);
    if (biased) gl.set(set_depth_bias, bias.slope_scale, bias.constant, bias.clamp);
}

void set_depth_state(Recorder& gl, const DepthStencilState& state) {
    const bool tested = uses_depth(state);
    gl.enable(GL_DEPTH_TEST, tested);
    if (!tested) return;
    gl.set(glDepthFunc, comparisons[state.depth_compare]);
    gl.set(glDepthMask, GLboolean(state.depth_write));
}

void set_stencil_state(Recorder& gl, const DepthStencilState& state, uint8_t reference) {
    const bool tested = format_info(state.format).stencil;
    gl.enable(GL_STENCIL_TEST, tested);
    if (!tested) return;
    for (const GLenum side : {GL_FRONT, GL_BACK}) {
        const StencilFace& face = side == GL_FRONT ? state.stencil_front : state.stencil_back;
        gl.set<1>(glStencilFuncSeparate, side, comparisons[face.compare], reference, face.read_mask);
        gl.set<1>(glStencilOpSeparate, side, stencil_ops[face.fail_op], stencil_ops[face.depth_fail_op],
                  stencil_ops[face.pass_op]);
        gl.set<1>(glStencilMaskSeparate, side, face.write_mask);
    }
}

void set_write_mask(Recorder& gl, GLuint target, ColorWrite mask) {
    const auto bit = [&](int channel) { return GLboolean((unsigned(mask) >> channel) & 1U); };
    gl.set<1>(glColorMaski, target, bit(0), bit(1), bit(2), bit(3));
}

void set_target_state(Recorder& gl, GLuint target, const ColorTargetState& state) {
    set_write_mask(gl, target, state.write_mask);
    gl.set<1>(set_blending, target, state.blend.has_value());
    if (!state.blend) return;
    const auto [color, alpha] = *state.blend;
    gl.set<1>(glBlendFuncSeparatei, target, blend_factors[color.src_factor], blend_factors[color.dst_factor],
              blend_factors[alpha.src_factor], blend_factors[alpha.dst_factor]);
    gl.set<1>(glBlendEquationSeparatei, target, blend_ops[color.operation], blend_ops[alpha.operation]);
}

void set_multisample_state(Recorder& gl, const MultisampleState& state, bool discard) {
    gl.enable(GL_SAMPLE_ALPHA_TO_COVERAGE, state.alpha_to_coverage);
    gl.enable(GL_SAMPLE_MASK, state.mask != ~0U);
    gl.set(glSampleMaski, 0, state.mask);
    // OpenGL ignores the mask without multisampling, where Tessera applies its first bit.
    gl.enable(GL_RASTERIZER_DISCARD, discard || (state.count == 1 && (state.mask & 1U) == 0));
}

void set_viewport(Recorder& gl, const Viewport& viewport) {
    const float top = std::min(viewport.y, viewport.y + viewport.height);
    gl.set(glViewportIndexedf, 0, viewport.x, top, viewport.width, std::abs(viewport.height));
    gl.set(glDepthRangef, viewport.min_depth, viewport.max_depth);
}

}  // namespace tessera::bench::gl

// Sets OpenGL's fixed-function state from Tessera's.
#pragma once

#include "bench/frames/frame.hpp"
#include "bench/frames/gl/recorder.hpp"

namespace tessera::bench::gl {

void set_primitive_state(Recorder& gl, const PrimitiveState& state);
void enable_clip_distances(Recorder& gl, const Shader& last_stage);
void set_bias_state(Recorder& gl, const DepthBias& bias);
void set_depth_state(Recorder& gl, const DepthStencilState& state);
void set_stencil_state(Recorder& gl, const DepthStencilState& state, uint8_t reference);
void set_write_mask(Recorder& gl, GLuint target, ColorWrite mask);
void set_target_state(Recorder& gl, GLuint target, const ColorTargetState& state);
void set_multisample_state(Recorder& gl, const MultisampleState& state, bool discard);
void set_viewport(Recorder& gl, const Viewport& viewport);

}  // namespace tessera::bench::gl

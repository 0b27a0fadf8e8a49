#include "pipeline/executor/transfer/rectangle.hpp"

#include <bit>

namespace tessera::executor {

namespace {

constexpr uint16_t corner_inputs = 2, corner_outputs = 5;

/// From the vertex and instance indices to a position and a layer.
void place_corners(const ShaderBatch& batch) {
    for (size_t p = 0; p < batch.packets; ++p) {
        const Register* const in = batch.inputs + p * corner_inputs;
        Register* const out = batch.outputs + p * corner_outputs;
        for (int lane = 0; lane < lane_count; ++lane) {
            const uint32_t corner = in[0].lane[lane];
            const std::array position{(corner & 1) != 0 ? 1.0F : -1.0F, (corner & 2) != 0 ? 1.0F : -1.0F, 0.0F, 1.0F};
            for (size_t c = 0; c < position.size(); ++c) out[c].lane[lane] = std::bit_cast<uint32_t>(position[c]);
        }
        out[4] = in[1];
    }
}

}  // namespace

Program link_rectangle(ShaderFunction fragment, std::vector<ShaderVariable> inputs) {
    Shader corners{
        .stage = ShaderStage::Vertex,
        .inputs = {{.semantic = Semantic::VertexIndex}, {.semantic = Semantic::InstanceIndex, .first_register = 1}},
        .outputs = {{.semantic = Semantic::Position, .components = 4},
                    {.semantic = Semantic::Layer, .type = ScalarType::Uint, .first_register = 4}},
        .input_registers = corner_inputs,
        .output_registers = corner_outputs};
    corners.functions.fill(place_corners);

    Shader paint{.stage = ShaderStage::Fragment, .inputs = std::move(inputs), .output_registers = 4};
    paint.functions.fill(fragment);
    for (const ShaderVariable& input : paint.inputs) paint.input_registers += input.components;
    for (uint32_t location = 0; location < limits::color_targets; ++location)
        paint.outputs.push_back({.components = 4, .location = uint16_t(location)});
    return link_program({.shaders = {&corners, nullptr, nullptr, nullptr, &paint}}, Isa::Portable);
}

DrawState rectangle_state(const Program& program, const Rect& rect) {
    return {.program = &program,
            .primitive = {.topology = Topology::TriangleStrip},
            .viewport = {float(rect.x), float(rect.y), float(rect.width), float(rect.height)},
            .scissor = rect};
}

Draw rectangle_draw(const DrawState& state, const Binding& binding, uint32_t first_layer, uint32_t layers) {
    Draw draw{.state = &state,
              .arguments = {.index_count = 4, .instance_count = layers, .first_instance = first_layer}};
    draw.bindings[size_t(ShaderStage::Fragment)] = &binding;
    return draw;
}

}  // namespace tessera::executor

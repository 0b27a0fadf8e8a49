// What a pipeline requires of tessellation, a geometry shader and stream output.
#include <algorithm>

#include "pipeline/api/objects/pipeline.hpp"

namespace tessera::detail {

namespace {

void check_count(const Object& pipeline, std::string_view what, uint32_t count, uint32_t most, std::string_view hint) {
    if (count == 0 || count > most) {
        refuse("{}: {} {}, but that must be from 1 to {}; {}", pipeline, what, count, most, hint);
    }
}

void check_tessellation(const Object& pipeline, const Tessellation& stages) {
    check_enum(pipeline, "the tessellation domain", stages.state.domain, Domain::Isolines);
    check_enum(pipeline, "the tessellation spacing", stages.state.spacing, Spacing::FractionalEven);
    check_enum(pipeline, "the tessellation winding", stages.state.winding, FrontFace::Cw);
    check_count(pipeline, "the points that the control shader takes are", stages.control.input_vertices,
                limits::patch_points, "give it one Vertices parameter");
    check_count(pipeline, "the points that the control shader returns are", stages.control.output_vertices,
                limits::patch_points, "return a ControlOutput");
    if (find_variable(stages.control.outputs, Semantic::OuterLevels) == nullptr) {
        refuse("{}: the control shader returns no TessLevels; return a ControlOutput", pipeline);
    }
    const uint32_t taken = stages.evaluation.input_vertices;
    if (taken != 0 && taken != stages.control.output_vertices) {
        refuse(
            "{}: the evaluation shader takes {} points, but the control shader returns {}; give its Vertices that "
            "count",
            pipeline, taken, stages.control.output_vertices);
    }
}

/// `corners` are those of the primitives that reach the shader from `source`.
void check_geometry(const Object& pipeline, const Shader& shader, uint32_t corners, const Text& source) {
    check_count(pipeline, "the vertices that the geometry shader can emit are", shader.output_vertices,
                limits::geometry_vertices, "give it one Emitter parameter");
    check_count(pipeline, "the geometry shader's invocations are", shader.invocations, limits::geometry_invocations,
                "use instances for more");
    const Topology output = shader.output_topology;
    if (find_variable(shader.outputs, Semantic::Emitted) == nullptr ||
        (output != Topology::PointList && output != Topology::LineStrip && output != Topology::TriangleStrip)) {
        refuse(
            "{}: the geometry shader does not emit a PointList, a LineStrip or a TriangleStrip; give it one Emitter "
            "parameter",
            pipeline);
    }
    if (const uint32_t components = shader.output_registers - shader.output_vertices;
        components > limits::geometry_components) {
        refuse(
            "{}: the geometry shader can emit {} components, but the limit is {}; spread its vertices over more "
            "invocations",
            pipeline, components, limits::geometry_components);
    }
    if (shader.input_vertices != 0 && shader.input_vertices != corners) {
        refuse("{}: the geometry shader takes {} vertices, but {} gives {}; give its Vertices that count", pipeline,
               shader.input_vertices, source, corners);
    }
}

void check_stream_layout(const Object& pipeline, size_t buffer, const StreamOutputLayout& layout, const Shader& last) {
    if (layout.stride % 4 != 0 || layout.stride > limits::vertex_stride) {
        refuse("{}: the stride of stream output {} is {}, but must be a multiple of 4 up to {}; it counts bytes",
               pipeline, buffer, layout.stride, limits::vertex_stride);
    }
    const size_t outputs = last.outputs.size() - (last.stage == ShaderStage::Geometry ? 1 : 0);
    std::vector<bool> taken(layout.stride / 4);
    for (const StreamOutputElement& element : layout.elements) {
        if (element.output >= outputs) {
            refuse(
                "{}: stream output {} takes output {}, but the {} shader has {}; they count from 0, in the order of "
                "its struct's members",
                pipeline, buffer, element.output, last.stage, outputs);
        }
        const uint64_t end = element.offset + uint64_t{4} * last.outputs[element.output].components;
        if (element.offset % 4 != 0 || end > layout.stride) {
            refuse(
                "{}: output {} takes bytes {} to {} of stream output {}, whose stride is {}; it must fit, from a "
                "multiple of 4",
                pipeline, element.output, element.offset, end, buffer, layout.stride);
        }
        for (size_t word = element.offset / 4; word < end / 4; ++word) {
            if (taken[word]) {
                refuse("{}: two outputs take byte {} of stream output {}; give each its own offset", pipeline, 4 * word,
                       buffer);
            }
            taken[word] = true;
        }
    }
}

}  // namespace

void check_stages(const Object& pipeline, const RenderPipelineDescriptor& descriptor, const StageShaders& shaders) {
    const Topology topology = descriptor.primitive.topology;
    check_enum(pipeline, "topology", topology, Topology::PatchList);
    const bool tessellates = bool(descriptor.tessellation.control);
    if (tessellates && topology != Topology::PatchList) {
        refuse("{}: it has tessellation shaders, but topology is {}; set it to PatchList", pipeline, topology);
    }
    if (!tessellates && topology == Topology::PatchList) {
        refuse("{}: topology is PatchList, but it has no tessellation shaders; set `tessellation`", pipeline);
    }
    if (tessellates) check_tessellation(pipeline, descriptor.tessellation);
    if (descriptor.geometry) {
        const uint32_t corners =
            tessellates ? vertices_per_primitive(descriptor.tessellation.state) : vertices_per_primitive(topology);
        check_geometry(pipeline, descriptor.geometry, corners, tessellates ? Text("the tessellator") : Text(topology));
    }
    if (descriptor.stream_output.size() > limits::stream_buffers) {
        refuse("{}: it has {} stream outputs, but the limit is {}; interleave them", pipeline,
               descriptor.stream_output.size(), limits::stream_buffers);
    }
    for (size_t buffer = 0; buffer < descriptor.stream_output.size(); ++buffer) {
        check_stream_layout(pipeline, buffer, descriptor.stream_output[buffer],
                            shader_before(shaders, ShaderStage::Fragment));
    }
}

}  // namespace tessera::detail

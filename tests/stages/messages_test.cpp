// What validation and explain() say about the optional stages.
#include "tests/stages/rig.hpp"

namespace tessera::test {

namespace {

using Descriptor = RenderPipelineDescriptor;
using doctest::Contains;

doctest::String refusal_from(const std::function<void()>& call) {
    try {
        call();
    } catch (const ValidationError& error) {
        const std::string text = error.what();
        CHECK(text.find("; ") != std::string::npos);
        CHECK(text.find('\n') == std::string::npos);
        return text.c_str();
    }
    return "not refused";
}

Job with_every_stage() {
    return {.vertices = patch(all_at(2)), .tessellation = tessellation({}), .geometry = shaders::shrink(), .room = 1};
}

void check_refused(const char* expected, const std::function<void(Descriptor&)>& change) {
    Descriptor descriptor = describe(with_every_stage());
    change(descriptor);
    const doctest::String text = refusal_from([&] { (void)shared_device().create_render_pipeline(descriptor); });
    CHECK(text == Contains(expected));
    CHECK(text == Contains("\"staged\""));
}

struct PassRig {
    doctest::String refusal(const std::function<void(RenderPass&)>& draws, uint32_t layers = 1) {
        return refusal_from([&] { encoder.render_pass({.colors = {{target}}, .layers = layers}, draws); });
    }
    doctest::String streaming(const StreamOutputTargets& targets, const Job& job = with_every_stage()) {
        return refusal([&](RenderPass& pass) {
            pass.stream_output(targets, [&] { record(device, encoder, pass, job, describe(job)); });
        });
    }

    Device device = shared_device();
    Texture target = device.create_texture({.size = {4, 4}, .format = Format::Rgba8Unorm});
    Buffer out =
        device.create_buffer({512, BufferUsage::StreamOutput | BufferUsage::Vertex | BufferUsage::Indirect, "out"});
    CommandEncoder encoder = device.create_command_encoder();
};

doctest::String explanation_of(const Job& job) { return run(job).explanation.c_str(); }

}  // namespace

TEST_CASE("refused: tessellation") {
    check_refused("topology is LineStripAdjacency; set it to PatchList",
                  [](Descriptor& d) { d.primitive.topology = Topology::LineStripAdjacency; });
    check_refused("topology is PatchList, but it has no tessellation", [](Descriptor& d) { d.tessellation = {}; });
    check_refused("only one of the two", [](Descriptor& d) { d.tessellation.evaluation = {}; });
    check_refused("only one of the two", [](Descriptor& d) { d.tessellation.control = {}; });
    check_refused("tessellation domain", [](Descriptor& d) { d.tessellation.state.domain = Domain(3); });
    check_refused("tessellation spacing", [](Descriptor& d) { d.tessellation.state.spacing = Spacing(3); });
    check_refused("tessellation winding", [](Descriptor& d) { d.tessellation.state.winding = FrontFace(2); });
    check_refused("made for the geometry stage", [](Descriptor& d) { d.tessellation.control = d.geometry; });
    check_refused("control shader takes are 0", [](Descriptor& d) { d.tessellation.control.input_vertices = 0; });
    check_refused("control shader returns are 0", [](Descriptor& d) { d.tessellation.control.output_vertices = 0; });
    check_refused("returns no TessLevels", [](Descriptor& d) { d.tessellation.control.outputs.resize(3); });
    check_refused("takes 1 points, but the control shader returns 4",
                  [](Descriptor& d) { d.tessellation.evaluation = shaders::evaluate_single(); });
    check_refused("takes a per-patch value 0, which the",
                  [](Descriptor& d) { d.tessellation.evaluation = shaders::evaluate_tag(); });
    check_refused("takes varying 0, which the",
                  [](Descriptor& d) { d.tessellation.control = shaders::control_spread(); });
}

TEST_CASE("refused: geometry shaders") {
    check_refused("takes 3 vertices, but the tessellator gives 1",
                  [](Descriptor& d) { d.tessellation.state.point_mode = true; });
    check_refused("takes 3 vertices, but TriangleListAdjacency gives 6", [](Descriptor& d) {
        d.tessellation = {};
        d.primitive.topology = Topology::TriangleListAdjacency;
    });
    check_refused("can emit are 0, but that must be from 1 to 256",
                  [](Descriptor& d) { d.geometry.output_vertices = 0; });
    check_refused("invocations are 33, but that must be from 1 to 32",
                  [](Descriptor& d) { d.geometry.invocations = 33; });
    check_refused("does not emit a PointList", [](Descriptor& d) { d.geometry.output_topology = Topology::LineList; });
    check_refused("can emit 4097 components, but the limit is 4096",
                  [](Descriptor& d) { d.geometry.output_registers = 4100; });
    check_refused("takes Position outside a Vertices", [](Descriptor& d) { d.geometry.inputs[0].vertex_stride = 0; });
    check_refused("returns Position inside a Vertices",
                  [](Descriptor& d) { d.shaders.vertex.outputs[0].vertex_stride = 1; });
    check_refused("takes TessCoord, which this stage cannot",
                  [](Descriptor& d) { d.geometry.inputs[1].semantic = Semantic::TessCoord; });
    check_refused("returns no Position", [](Descriptor& d) { d.geometry.outputs.erase(d.geometry.outputs.begin()); });
}

TEST_CASE("refused: stream output layouts") {
    check_refused("5 stream outputs, but the limit is 4", [](Descriptor& d) { d.stream_output.resize(5); });
    check_refused("stride of stream output 0 is 50", [](Descriptor& d) { d.stream_output[0].stride = 50; });
    check_refused("is 2052, but must be a multiple of 4 up to 2048",
                  [](Descriptor& d) { d.stream_output[0].stride = 2052; });
    check_refused("takes output 3, but the geometry shader has 3",
                  [](Descriptor& d) { d.stream_output = {{16, {{3, 0}}}}; });
    check_refused("bytes 4 to 20 of stream output 0, whose stride is 16",
                  [](Descriptor& d) { d.stream_output = {{16, {{0, 4}}}}; });
    check_refused("bytes 2 to 18", [](Descriptor& d) { d.stream_output = {{32, {{0, 2}}}}; });
    check_refused("two outputs take byte 12", [](Descriptor& d) { d.stream_output = {{32, {{0, 0}, {1, 12}}}}; });
}

TEST_CASE_FIXTURE(PassRig, "refused: stream output targets") {
    CHECK(streaming({{out}}) == "not refused");
    CHECK(streaming({{device.create_buffer({64, BufferUsage::Vertex})}}) == Contains("StreamOutput"));
    CHECK(streaming({{out.slice(2)}}) == Contains("offset into buffer \"out\" is 2"));
    CHECK(streaming({{out, out, out, out, out}}) == Contains("5 buffers are given, but the limit is 4"));
    CHECK(streaming({{out.slice(0, 64)}, out.slice(64, 16)}) == Contains("for the counts, but they take 24"));
    CHECK(streaming({}) == Contains("streams to buffer 0, but none is given"));
    CHECK(streaming({{out}}, {.vertices = numbered(3)}) == Contains("streams nothing"));
    CHECK(streaming({{out}, out.slice(64)}) == Contains("goes twice to bytes 64 to 88 of buffer \"out\""));
    CHECK(refusal([&](RenderPass& pass) { pass.stream_output({}, [&] { pass.stream_output({}, [] {}); }); }) ==
          Contains("cannot nest"));
}

TEST_CASE_FIXTURE(PassRig, "refused: using what the same pass streams") {
    const auto drawing = [&](const StreamOutputTargets& targets) {
        return refusal([&](RenderPass& pass) {
            pass.stream_output(targets, [] {});
            pass.set_pipeline(device.create_render_pipeline(describe({})));
            pass.set_vertex_buffer(0, out.slice(0, 256));
            pass.draw_indirect(out.slice(256, 16));
        });
    };
    CHECK(drawing({{out.slice(0, 16)}}) == Contains("but this pass's stream output writes them"));
    CHECK(drawing({{}, out.slice(256)}) == Contains("uses bytes 256 to 272 of buffer \"out\""));
    CHECK(drawing({{out.slice(272)}}) == "not refused");
}

TEST_CASE_FIXTURE(PassRig, "refused: layers") {
    CHECK(refusal({}, 0) == Contains("layers is 0, but must be from 1 to 2048"));
    CHECK(refusal({}, 2049) == Contains("layers is 2049"));
    CHECK(refusal({}, 6) == Contains("1 layers, but an attachment has 1 level and the pass's `layers`, 6"));
    target = device.create_texture({.size = {4, 4, 2}, .format = Format::R8Unorm, .dimension = TextureDimension::D3});
    CHECK(refusal({}, 3) == Contains("depth_slice is 0 with 3 layers"));
}

TEST_CASE("explain: the optional stages") {
    const Tessellation quads = tessellation({Domain::Quads});
    CHECK(explanation_of({.vertices = numbered(3), .tessellation = quads}) ==
          Contains("too few vertices for one patch of 4: it has 3"));
    CHECK(explanation_of({.vertices = patch(all_at(0)), .tessellation = quads}) ==
          Contains("its only patch was dropped: an outer level is zero, negative or NaN"));
    CHECK(explanation_of({.vertices = patch(all_at(not_a_number)), .instances = 20, .tessellation = quads}) ==
          Contains("all 20 patches were dropped"));
    CHECK(explanation_of(
              {.vertices = patch(all_at(2)), .tessellation = quads, .primitive = {.cull_mode = CullMode::Front}}) ==
          Contains("all 8 triangles were culled as front faces"));
    CHECK(explanation_of({.vertices = numbered(5), .primitive = {.topology = Topology::TriangleStripAdjacency}}) ==
          Contains("too few vertices for one triangle with adjacency: it has 5"));
    CHECK(explanation_of({.vertices = Vertices(7, {.uv = {2, 0, 0, 0}}),
                          .geometry = shaders::zigzag(Topology::TriangleStrip),
                          .primitive = {.topology = Topology::PointList}}) ==
          Contains("the geometry shader ran 7 times, and never emitted the 3 vertices of a whole triangle"));
    CHECK(explanation_of({.vertices = numbered(6), .primitive = {.rasterizer_discard = true}}) ==
          Contains("rasterizer_discard is set, and it is not inside stream_output()"));
    CHECK(explanation_of({.vertices = numbered(6), .primitive = {.rasterizer_discard = true}, .room = 2}) ==
          Contains("both triangles were left out of the stream output: a buffer is full"));
}

}  // namespace tessera::test

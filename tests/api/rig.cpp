#include "tests/api/rig.hpp"

#include <algorithm>
#include <numeric>

namespace tessera::test {

void expect(const std::string& message, std::initializer_list<std::string_view> parts) {
    INFO(message);
    size_t position = 0;
    for (const std::string_view part : parts) {
        INFO("should go on with: ", std::string(part));
        position = message.find(part, position);
        CHECK(position != std::string::npos);
        if (position == std::string::npos) return;
        position += part.size();
    }
    CHECK(message.find("; ") != std::string::npos);
    CHECK(message.find('\n') == std::string::npos);
    CHECK(message.find("{}") == std::string::npos);
}

Bytes counting(size_t size) {
    Bytes bytes(size);
    std::iota(bytes.begin(), bytes.end(), 0);
    return bytes;
}

Texture Rig::texture(std::string label, Format format, Extent size, uint32_t levels, uint32_t samples) const {
    return device.create_texture({size, format, TextureDimension::D2, levels, samples, std::move(label)});
}

Buffer Rig::buffer(std::string label, uint64_t size, BufferUsage usage) const {
    return device.create_buffer({size, usage, std::move(label)});
}

BindGroup Rig::group(const decltype(BindGroupEntry::resource)& resource, bool dynamic) const {
    return device.create_bind_group({{{0, resource, dynamic}}, "group"});
}

RenderPipelineDescriptor Rig::painting(const Shader& fragment, const Shader& vertex) {
    RenderPipelineDescriptor descriptor{
        .shaders = {vertex, fragment}, .targets = {{Format::Rgba8Unorm}}, .label = "paint"};
    if (std::ranges::count(vertex.inputs, Semantic::User, &ShaderVariable::semantic) > 0) {
        descriptor.buffers = {{.stride = sizeof(Color), .attributes = {{VertexFormat::Float32x4}}}};
    }
    return descriptor;
}

RenderPipeline Rig::pipeline(const Shader& fragment, const Shader& vertex) const {
    return device.create_render_pipeline(painting(fragment, vertex));
}

Fence Rig::encode(const std::function<void(CommandEncoder&)>& record) const {
    CommandEncoder encoder = device.create_command_encoder("frame");
    record(encoder);
    return queue.submit(encoder.finish());
}

Fence Rig::render(const RenderPassDescriptor& pass, const Record& record) const {
    return encode([&](CommandEncoder& encoder) { encoder.render_pass(pass, record); });
}

Fence Rig::draw(const RenderPassDescriptor& pass, const RenderPipeline& with, const Record& prepare) const {
    return render(pass, [&](RenderPass& recording) {
        recording.set_pipeline(with);
        if (prepare) prepare(recording);
        recording.draw(3);
    });
}

Fence Rig::close_gate() const {
    gate_open = false;
    return draw({.colors = {{texture("behind the gate")}}}, pipeline(white(), gated_cover()));
}

void Rig::open_gate() {
    gate_open = true;
    gate_open.notify_all();
}

std::vector<uint32_t> Rig::texels(const TextureView& view) const {
    return elements_of<uint32_t>(device.read(view).bytes);
}

std::vector<uint32_t> Rig::top_row() const {
    std::vector<uint32_t> row = texels(target);
    row.resize(target.size().width);
    return row;
}

}  // namespace tessera::test

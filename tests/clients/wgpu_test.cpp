#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "tests/clients/wgpu.hpp"

namespace clients {
namespace {

constexpr uint32_t side = 64;
using Color = std::array<double, 4>;
constexpr Color background{0, 0.2, 0.4, 1};

struct Drawing {
    WGPUShaderModule shaders;
    WGPUPrimitiveTopology topology = WGPUPrimitiveTopology_TriangleList;
    const WGPUBlendState* blend = nullptr;
    const WGPUVertexBufferLayout* layout = nullptr;
    WGPUBuffer buffer = nullptr;
    uint32_t vertices, instances;
};

WGPURenderPipeline create_pipeline(Gpu& gpu, const Drawing& drawing) {
    const WGPUColorTargetState target{
        .format = WGPUTextureFormat_RGBA8Unorm, .blend = drawing.blend, .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment{
        .module = drawing.shaders, .entryPoint = text("paint"), .targetCount = 1, .targets = &target};
    const WGPURenderPipelineDescriptor descriptor{.vertex = {.module = drawing.shaders,
                                                             .entryPoint = text("place"),
                                                             .bufferCount = drawing.layout != nullptr ? 1u : 0u,
                                                             .buffers = drawing.layout},
                                                  .primitive = {.topology = drawing.topology},
                                                  .multisample = {.count = 1, .mask = ~0u},
                                                  .fragment = &fragment};
    return gpu.keep(wgpuDeviceCreateRenderPipeline(gpu.device, &descriptor), wgpuRenderPipelineRelease);
}

std::vector<uint32_t> draw(Gpu& gpu, const Drawing& drawing) {
    const WGPUTextureDescriptor image{.usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc,
                                      .dimension = WGPUTextureDimension_2D,
                                      .size = {side, side, 1},
                                      .format = WGPUTextureFormat_RGBA8Unorm,
                                      .mipLevelCount = 1,
                                      .sampleCount = 1};
    WGPUTexture texture = gpu.keep(wgpuDeviceCreateTexture(gpu.device, &image), wgpuTextureRelease);
    const WGPURenderPassColorAttachment color{
        .view = gpu.keep(wgpuTextureCreateView(texture, nullptr), wgpuTextureViewRelease),
        .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
        .loadOp = WGPULoadOp_Clear,
        .storeOp = WGPUStoreOp_Store,
        .clearValue = {background[0], background[1], background[2], background[3]}};
    const WGPURenderPassDescriptor descriptor{.colorAttachmentCount = 1, .colorAttachments = &color};

    WGPUCommandEncoder encoder = gpu.begin();
    WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(encoder, &descriptor);
    wgpuRenderPassEncoderSetPipeline(pass, create_pipeline(gpu, drawing));
    if (drawing.buffer != nullptr) wgpuRenderPassEncoderSetVertexBuffer(pass, 0, drawing.buffer, 0, WGPU_WHOLE_SIZE);
    wgpuRenderPassEncoderDraw(pass, drawing.vertices, drawing.instances, 0, 0);
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);

    const WGPUTexelCopyTextureInfo from{.texture = texture, .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferInfo to{{0, 4 * side, side}, gpu.create_buffer(4 * side * side, WGPUBufferUsage_CopySrc)};
    wgpuCommandEncoderCopyTextureToBuffer(encoder, &from, &to, &image.size);
    return gpu.finish_and_read(encoder, to.buffer);
}

/// color_at takes a pixel's centre, from the top left.
void check_picture(const std::vector<uint32_t>& pixels, double levels, auto color_at) {
    for (uint32_t y = 0; y < side; ++y) {
        for (uint32_t x = 0; x < side; ++x) {
            const Color expected = color_at(x + 0.5, y + 0.5);
            for (int channel = 0; channel < 4; ++channel) {
                const uint32_t actual = pixels[y * side + x] >> 8 * channel & 255;
                INFO("channel ", channel, " of pixel ", x, ", ", y, " is ", actual, ", not ", 255 * expected[channel]);
                REQUIRE(std::abs(actual - 255 * expected[channel]) <= levels);
            }
        }
    }
}

TEST_CASE("wgpu draws a triangle from vertex_index in two instances") {
    Gpu gpu;
    WGPUShaderModule shaders = gpu.compile(R"(
        struct Corner { @builtin(position) position: vec4f, @location(0) color: vec3f }

        @vertex fn place(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Corner {
            var corners = array(vec2f(0, 0), vec2f(1, 0), vec2f(0, 1));
            let pixel = vec2f(4 + 32 * f32(instance), 8) + corners[vertex] * vec2f(24, 48);
            return Corner(vec4f(pixel.x / 32 - 1, 1 - pixel.y / 32, 0, 1), vec3f(corners[vertex], f32(instance)));
        }
        @fragment fn paint(in: Corner) -> @location(0) vec4f { return vec4f(in.color, 1); })");

    check_picture(draw(gpu, {.shaders = shaders, .vertices = 3, .instances = 2}), 0.6, [](double x, double y) {
        const double instance = std::floor(x / 32), s = (x - 4 - 32 * instance) / 24, t = (y - 8) / 48;
        return s > 0 && t > 0 && s + t < 1 ? Color{s, t, instance, 1} : background;
    });
}

struct Rectangle {
    float left, top, right, bottom;
    std::array<uint8_t, 4> color;
};

Color blended_at(std::span<const Rectangle> rectangles, double x, double y) {
    Color color = background;
    for (const Rectangle& rectangle : rectangles) {
        if (x < rectangle.left || x > rectangle.right || y < rectangle.top || y > rectangle.bottom) continue;
        for (int i = 0; i < 3; ++i) {
            color[i] = std::lerp(color[i], rectangle.color[i] / 255., rectangle.color[3] / 255.);
        }
    }
    return color;
}

TEST_CASE("wgpu blends instanced rectangles that writeBuffer changes between frames") {
    std::vector<Rectangle> rectangles;
    for (int i = 0; i < 100; ++i) {
        const float left = float(i * 37 % 67 - 4), top = float(i * 23 % 61 - 2);
        rectangles.push_back({left,
                              top,
                              left + float(1 + i % 13),
                              top + float(1 + i % 9),
                              {uint8_t(i * 71), uint8_t(i * 13), uint8_t(i * 151), uint8_t(255 - i)}});
    }
    const WGPUVertexAttribute attributes[]{{WGPUVertexFormat_Float32x4, 0, 0},
                                           {WGPUVertexFormat_Unorm8x4, offsetof(Rectangle, color), 1}};
    const WGPUVertexBufferLayout layout{WGPUVertexStepMode_Instance, sizeof(Rectangle), 2, attributes};
    const WGPUBlendState over{{WGPUBlendOperation_Add, WGPUBlendFactor_SrcAlpha, WGPUBlendFactor_OneMinusSrcAlpha},
                              {WGPUBlendOperation_Add, WGPUBlendFactor_Zero, WGPUBlendFactor_One}};
    Gpu gpu;
    const Drawing drawing{.shaders = gpu.compile(R"(
        struct Corner { @builtin(position) position: vec4f, @location(0) @interpolate(flat) color: vec4f }

        @vertex fn place(@builtin(vertex_index) i: u32, @location(0) box: vec4f, @location(1) color: vec4f) -> Corner {
            let pixel = select(box.xy, box.zw, vec2(i % 2 == 1, i >= 2));
            return Corner(vec4f(pixel.x / 32 - 1, 1 - pixel.y / 32, 0, 1), color);
        }
        @fragment fn paint(in: Corner) -> @location(0) vec4f { return in.color; })"),
                          .topology = WGPUPrimitiveTopology_TriangleStrip,
                          .blend = &over,
                          .layout = &layout,
                          .buffer = gpu.upload(std::as_bytes(std::span(rectangles)), WGPUBufferUsage_Vertex),
                          .vertices = 4,
                          .instances = uint32_t(rectangles.size())};
    const auto color_at = [&](double x, double y) { return blended_at(rectangles, x, y); };
    check_picture(draw(gpu, drawing), 1.5, color_at);

    rectangles[50] = {10, 20, 50, 40, {255, 128, 0, 255}};
    wgpuQueueWriteBuffer(gpu.queue, drawing.buffer, 50 * sizeof(Rectangle), &rectangles[50], sizeof(Rectangle));
    check_picture(draw(gpu, drawing), 1.5, color_at);
}

TEST_CASE("wgpu runs a compute pass with workgroup memory, barriers and an atomic") {
    constexpr uint32_t group_size = 64, groups = 20;
    std::vector<uint32_t> words(1 + group_size * groups);
    for (uint32_t i = 0; i < words.size(); ++i) words[i] = i * i % 1009;

    Gpu gpu;
    WGPUBuffer buffer = gpu.upload(std::as_bytes(std::span(words)), WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc);
    const WGPUComputePipelineDescriptor descriptor{.compute = {.module = gpu.compile(R"(
        struct Data { total: atomic<u32>, values: array<u32> }
        @group(0) @binding(0) var<storage, read_write> data: Data;
        var<workgroup> sums: array<u32, 64>;

        @compute @workgroup_size(64)
        fn scan(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) i: u32) {
            sums[i] = data.values[id.x];
            for (var step = 1u; step < 64; step *= 2) {
                workgroupBarrier();
                var earlier = 0u;
                if (i >= step) { earlier = sums[i - step]; }
                workgroupBarrier();
                sums[i] += earlier;
            }
            data.values[id.x] = sums[i];
            if (i == 63) { atomicAdd(&data.total, sums[i]); }
        })"),
                                                               .entryPoint = text("scan")}};
    WGPUComputePipeline pipeline =
        gpu.keep(wgpuDeviceCreateComputePipeline(gpu.device, &descriptor), wgpuComputePipelineRelease);
    const WGPUBindGroupEntry entry{.buffer = buffer, .size = WGPU_WHOLE_SIZE};
    const WGPUBindGroupDescriptor bindings{
        .layout = gpu.keep(wgpuComputePipelineGetBindGroupLayout(pipeline, 0), wgpuBindGroupLayoutRelease),
        .entryCount = 1,
        .entries = &entry};
    WGPUBindGroup group = gpu.keep(wgpuDeviceCreateBindGroup(gpu.device, &bindings), wgpuBindGroupRelease);

    WGPUCommandEncoder encoder = gpu.begin();
    WGPUComputePassEncoder pass = wgpuCommandEncoderBeginComputePass(encoder, nullptr);
    wgpuComputePassEncoderSetPipeline(pass, pipeline);
    wgpuComputePassEncoderSetBindGroup(pass, 0, group, 0, nullptr);
    wgpuComputePassEncoderDispatchWorkgroups(pass, groups, 1, 1);
    wgpuComputePassEncoderEnd(pass);
    wgpuComputePassEncoderRelease(pass);

    words[0] = std::reduce(words.begin(), words.end());
    for (auto first = words.begin() + 1; first != words.end(); first += group_size) {
        std::partial_sum(first, first + group_size, first);
    }
    CHECK(gpu.finish_and_read(encoder, buffer) == words);
}

}  // namespace
}  // namespace clients

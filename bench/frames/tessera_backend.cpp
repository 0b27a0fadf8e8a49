// Plays a Frame through Tessera's public API.
#include <functional>
#include <map>
#include <tuple>
#include <utility>

#include "bench/frames/backend.hpp"

namespace tessera::bench {

namespace {

using Call = std::function<void(RenderPass&)>;

TextureDimension texture_dimension(ViewDimension dimension) {
    if (dimension == ViewDimension::D1) return TextureDimension::D1;
    return dimension == ViewDimension::D3 ? TextureDimension::D3 : TextureDimension::D2;
}

/// The device's objects for a frame, by the frame's indices.
class Objects {
public:
    Objects(Device device, const Frame& frame, const PipelineChange& change) : device_(std::move(device)) {
        constexpr BufferUsage any_use = BufferUsage::Vertex | BufferUsage::Index | BufferUsage::Uniform |
                                        BufferUsage::Indirect | BufferUsage::StreamOutput;
        for (const Bytes& bytes : frame.buffers) buffers_.push_back(device_.create_buffer(bytes, any_use));
        for (const TextureData& texture : frame.textures) add_texture(texture);
        for (const SamplerState& state : frame.samplers) samplers_.push_back(device_.create_sampler(state));
        std::vector<Pipeline> pipelines = frame.pipelines;
        if (change) change(pipelines);
        for (const Pipeline& p : pipelines) {
            const Tessellation tessellation{p.program.control.shader, p.program.evaluation.shader, p.tessellation};
            pipelines_.push_back(device_.create_render_pipeline({.shaders = p.program.shaders,
                                                                 .tessellation = tessellation,
                                                                 .geometry = p.program.geometry.shader,
                                                                 .buffers = p.buffers,
                                                                 .stream_output = p.stream_output,
                                                                 .targets = p.targets,
                                                                 .depth_stencil = p.depth_stencil,
                                                                 .primitive = p.primitive,
                                                                 .multisample = p.multisample}));
        }
    }

    [[nodiscard]] const Buffer& buffer(BufferId id) const { return buffers_.at(id); }
    [[nodiscard]] const RenderPipeline& pipeline(PipelineId id) const { return pipelines_.at(id); }

    /// A view cannot single out a slice of a 3D texture: see depth_slice().
    [[nodiscard]] TextureView view(const Slice& slice, Aspect aspect = Aspect::All, uint32_t layers = 1) const {
        return textures_.at(slice.texture)
            .create_view({.aspect = aspect,
                          .base_mip_level = slice.level,
                          .mip_level_count = 1,
                          .base_array_layer = slice.layer - depth_slice(slice),
                          .array_layer_count = layers});
    }
    [[nodiscard]] uint32_t depth_slice(const Slice& slice) const {
        return dimensions_.at(slice.texture) == ViewDimension::D3 ? slice.layer : 0;
    }
    /// Copies a slice of a 3D texture to where Device::read() finds it.
    [[nodiscard]] TextureView readable_view(const Slice& slice, Aspect aspect) const {
        if (depth_slice(slice) == 0) return view(slice, aspect);
        const Texture& volume = textures_.at(slice.texture);
        const Extent size{volume.size(slice.level).width, volume.size(slice.level).height};
        const Texture copy = device_.create_texture({.size = size, .format = volume.format()});
        CommandEncoder encoder = device_.create_command_encoder();
        encoder.copy_texture_to_texture({volume, slice.level, {.z = slice.layer}}, {copy}, size);
        device_.queue().submit(encoder.finish());
        return copy;
    }

    /// Blocks of one size in one buffer share a group, and differ in their dynamic offset.
    BindGroup group(const UniformBlock& block) {
        BindGroup& group = uniform_groups_[{block.buffer, block.size}];
        if (!group) {
            group = device_.create_bind_group(
                {.entries = {{.resource = buffer(block.buffer).slice(0, block.size), .dynamic_offset = true}}});
        }
        return group;
    }
    BindGroup group(const std::vector<SampledTexture>& textures) {
        BindGroup& group = texture_groups_[textures];
        if (group) return group;
        BindGroupDescriptor descriptor;
        for (uint32_t i = 0; i < textures.size(); ++i) {
            const auto [id, sampler, aspect] = textures[i];
            const TextureView view = textures_.at(id).create_view({.dimension = dimensions_.at(id), .aspect = aspect});
            descriptor.entries.push_back({texture_binding(i), view});
            descriptor.entries.push_back({sampler_binding(i), samplers_.at(sampler)});
        }
        return group = device_.create_bind_group(descriptor);
    }

private:
    void add_texture(const TextureData& data) {
        const auto levels = uint32_t(data.levels.size());
        const Texture texture =
            device_.create_texture({data.size, data.format, texture_dimension(data.dimension), levels, data.samples});
        for (uint32_t level = 0; level < levels; ++level) {
            if (!data.levels[level].empty()) device_.queue().write_texture({texture, level}, data.levels[level]);
        }
        textures_.push_back(texture);
        dimensions_.push_back(data.dimension);
    }

    Device device_;
    std::vector<Buffer> buffers_;
    std::vector<Texture> textures_;
    std::vector<ViewDimension> dimensions_;
    std::vector<Sampler> samplers_;
    std::vector<RenderPipeline> pipelines_;
    std::map<std::pair<BufferId, uint32_t>, BindGroup> uniform_groups_;
    std::map<std::vector<SampledTexture>, BindGroup> texture_groups_;
};

template <class T>
bool differs_at(size_t i, const std::vector<T>& now, const std::vector<T>& before) {
    return i >= before.size() || now[i] != before[i];
}

/// A pass as the calls that record it. None of them sets what is set already.
class PassScript {
public:
    PassScript(Objects& objects, const Pass& pass, const Rect& bounds) : descriptor_(describe(objects, pass)) {
        const Draw initial{.pipeline = ~PipelineId{0}};
        const Draw* before = &initial;
        for (const SubpassDraws& subpass : pass.subpasses) {
            const bool later = &subpass != &pass.subpasses.front();
            if (later) add([](RenderPass& to) { to.next_subpass(); });
            const auto first_call = std::ssize(calls_);
            for (const Draw& draw : subpass.draws) {
                if (draw.pipeline != before->pipeline) set(&RenderPass::set_pipeline, objects.pipeline(draw.pipeline));
                set_dynamic_state(draw, *before, bounds);
                bind_resources(objects, draw, *before);
                bind_geometry(objects, draw.geometry, before->geometry);
                add_draw(objects, draw.geometry);
                before = &draw;
            }
            if (subpass.stream) stream_calls_from(first_call, objects, *subpass.stream);
        }
    }

    void record(CommandEncoder& encoder) const {
        encoder.render_pass(descriptor_, [this](RenderPass& pass) {
            for (const Call& call : calls_) call(pass);
        });
    }

private:
    static RenderPassDescriptor describe(const Objects& objects, const Pass& pass) {
        RenderPassDescriptor descriptor{.area = pass.area, .layers = pass.layers};
        for (const ColorTarget& color : pass.colors) {
            descriptor.colors.push_back({objects.view(color.slice, Aspect::All, pass.layers), color.load, color.store,
                                         color.resolve ? objects.view(*color.resolve) : TextureView(),
                                         objects.depth_slice(color.slice)});
        }
        if (const auto& depth = pass.depth_stencil) {
            descriptor.depth_stencil = {objects.view(depth->slice, Aspect::All, pass.layers), depth->depth_load,
                                        depth->depth_store, depth->stencil_load, depth->stencil_store};
        }
        for (const SubpassDraws& subpass : pass.subpasses) descriptor.subpasses.push_back(subpass.attachments);
        return descriptor;
    }

    void add(Call call) { calls_.push_back(std::move(call)); }
    void set(auto method, const auto&... arguments) {
        add([=](RenderPass& pass) { (pass.*method)(arguments...); });
    }

    void set_dynamic_state(const Draw& draw, const Draw& before, const Rect& bounds) {
        if (draw.viewport != before.viewport) set(&RenderPass::set_viewport, viewport_of(draw, bounds));
        if (draw.scissor != before.scissor) set(&RenderPass::set_scissor_rect, draw.scissor.value_or(bounds));
        if (draw.blend_constant != before.blend_constant) set(&RenderPass::set_blend_constant, draw.blend_constant);
        if (draw.stencil_reference != before.stencil_reference) {
            set(&RenderPass::set_stencil_reference, draw.stencil_reference);
        }
    }

    void bind_resources(Objects& objects, const Draw& draw, const Draw& before) {
        for (uint32_t i = 0; i < draw.uniforms.size(); ++i) {
            if (!differs_at(i, draw.uniforms, before.uniforms)) continue;
            add([i, offset = draw.uniforms[i].offset, group = objects.group(draw.uniforms[i])](RenderPass& pass) {
                pass.set_bind_group(i, group, {offset});
            });
        }
        if (draw.textures.empty() || draw.textures == before.textures) return;
        add([group = objects.group(draw.textures)](RenderPass& pass) { pass.set_bind_group(texture_group, group); });
    }

    void bind_geometry(const Objects& objects, const Geometry& geometry, const Geometry& before) {
        for (uint32_t slot = 0; slot < geometry.vertices.size(); ++slot) {
            if (!differs_at(slot, geometry.vertices, before.vertices)) continue;
            const auto [buffer, offset] = geometry.vertices[slot];
            set(&RenderPass::set_vertex_buffer, slot, objects.buffer(buffer).slice(offset));
        }
        if (const auto& indices = geometry.indices; indices && indices != before.indices) {
            set(&RenderPass::set_index_buffer, BufferSlice(objects.buffer(indices->buffer)), indices->format);
        }
    }

    void stream_calls_from(ptrdiff_t first, const Objects& objects, const Stream& stream) {
        StreamOutputTargets targets{.counts = objects.buffer(stream.counts)};
        for (const BufferId id : stream.buffers) targets.buffers.emplace_back(objects.buffer(id));
        const std::vector<Call> inside(calls_.begin() + first, calls_.end());
        calls_.resize(first);
        add([targets, inside](RenderPass& pass) {
            pass.stream_output(targets, [&] {
                for (const Call& call : inside) call(pass);
            });
        });
    }

    void add_draw(const Objects& objects, const Geometry& g) {
        if (g.indirect) {
            set(&RenderPass::draw_indirect, BufferSlice(objects.buffer(*g.indirect)));
        } else if (g.indices) {
            set(&RenderPass::draw_indexed, g.count, g.instances, g.first, g.base_vertex, g.first_instance);
        } else {
            set(&RenderPass::draw, g.count, g.instances, g.first, g.first_instance);
        }
    }

    RenderPassDescriptor descriptor_;
    std::vector<Call> calls_;
};

class TesseraPlayer final : public Player {
public:
    TesseraPlayer(const Device& device, const Frame& frame, const PipelineChange& change)
        : device_(device), objects_(device, frame, change) {
        for (const Pass& pass : frame.passes) passes_.emplace_back(objects_, pass, bounds_of(frame, pass));
    }

    void render() override {
        CommandEncoder encoder = device_.create_command_encoder();
        for (const PassScript& pass : passes_) pass.record(encoder);
        const Queue queue = device_.queue();
        fence_ = queue.submit(encoder.finish());
        queue.wait_idle();
    }
    [[nodiscard]] std::vector<PassStatistics> statistics() const override { return fence_.statistics(); }

    Image read(const Slice& slice, Aspect aspect) override {
        return device_.read(objects_.readable_view(slice, aspect));
    }
    Bytes read(BufferId buffer) override { return device_.read(BufferSlice(objects_.buffer(buffer))); }

private:
    Device device_;
    Objects objects_;
    std::vector<PassScript> passes_;
    Fence fence_;
};

class TesseraBackend final : public Backend {
public:
    TesseraBackend(Device device, PipelineChange change) : device_(std::move(device)), change_(std::move(change)) {}

    [[nodiscard]] std::string name() const override { return "tessera"; }
    [[nodiscard]] std::string description() const override { return std::string(isa_name(device_.isa())); }
    [[nodiscard]] std::unique_ptr<Player> load(const Frame& frame) const override {
        return std::make_unique<TesseraPlayer>(device_, frame, change_);
    }

private:
    Device device_;
    PipelineChange change_;
};

}  // namespace

std::unique_ptr<Backend> make_tessera_backend(const Device& device, const PipelineChange& change) {
    return std::make_unique<TesseraBackend>(device, change);
}

}  // namespace tessera::bench

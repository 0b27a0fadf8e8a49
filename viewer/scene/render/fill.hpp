#pragma once

#include <tessera/device.hpp>

namespace tessera::scene {

/// A pass that runs a fragment shader over all of `target`. `resources` are group 0's, from binding 0.
struct Fill {
    TextureView target;
    Shaders shaders;
    std::vector<decltype(BindGroupEntry::resource)> resources{};
    float push_constant = 0;
    std::string label = "environment";

    void record(const Device& device, CommandEncoder& encoder) const {
        BindGroupDescriptor group;
        for (const auto& resource : resources) group.entries.push_back({uint32_t(group.entries.size()), resource});
        encoder.render_pass({.colors = {{target, LoadOp::DontCare}}, .label = label}, [&](RenderPass& pass) {
            pass.set_pipeline(device.create_render_pipeline({.shaders = shaders, .targets = {{target.format()}}}));
            pass.set_bind_group(0, device.create_bind_group(group));
            pass.set_push_constants(push_constant);
            pass.draw(3);
        });
    }
};

}  // namespace tessera::scene

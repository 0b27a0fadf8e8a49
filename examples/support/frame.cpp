#include "frame.hpp"

#include <algorithm>

namespace example {

using namespace tessera;

void Frame::set_target(const Texture& texture) {
    if (target && target.size() != texture.size()) attachments_.clear();
    target = texture;
    width = float(texture.size().width);
    height = float(texture.size().height);
}

float Frame::axis(std::string_view less, std::string_view more) const {
    const auto down = [&](std::string_view key) { return std::ranges::find(keys, key) != keys.end(); };
    return float(down(more)) - float(down(less));
}

Texture Frame::attachment(const std::string& label, Format format, uint32_t samples, uint32_t divisor) const {
    if (const auto kept = std::ranges::find(attachments_, label, &Texture::label); kept != attachments_.end()) {
        return *kept;
    }
    const Extent size{std::max(target.size().width / divisor, 1U), std::max(target.size().height / divisor, 1U)};
    return attachments_.emplace_back(
        device.create_texture({.size = size, .format = format, .sample_count = samples, .label = label}));
}

RenderPassDescriptor Frame::antialiased_pass(const Clear& clear) const {
    const ColorAttachment color{attachment("samples", screen_format, 4), clear, StoreOp::DontCare, target};
    return {.colors = {color},
            .depth_stencil = {.view = attachment("depth", depth_format, 4), .depth_store = StoreOp::DontCare}};
}

}  // namespace example

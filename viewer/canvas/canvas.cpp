#include "canvas/canvas.hpp"

#include <tessera/simd/scalar_math.hpp>

#include "canvas/placement.hpp"

namespace tessera::canvas {

namespace {

TargetConstants constants_for(const TextureView& target) {
    return {2.0F / glm::vec2(target.size().width, target.size().height),
            format_info(target.format()).encoding != Encoding::Unorm, exact::linear_from_srgb_bytes()};
}

Clear clear_value(Color color, const TargetConstants& target) {
    const double alpha = color.a / 255.0;
    const auto channel = [&](uint8_t value) { return (target.linear ? target.decoded[value] : value / 255.0) * alpha; };
    return {channel(color.r), channel(color.g), channel(color.b), alpha};
}

void make_alpha_straight(Image& image) {
    for (size_t pixel = 0; pixel < image.bytes.size(); pixel += 4) {
        const int alpha = image.bytes[pixel + 3];
        if (alpha == 0 || alpha == 255) continue;
        for (uint8_t& value : std::span(image.bytes).subspan(pixel, 3)) {
            value = uint8_t(std::min((value * 255 + alpha / 2) / alpha, 255));
        }
    }
}

/// Takes an object from its owner, and gives it back however the scope ends.
class Loan {
public:
    explicit Loan(std::unique_ptr<Placer>& owner) : owner_(owner), placer_(std::move(owner)) {}
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan() { owner_ = std::move(placer_); }

    [[nodiscard]] Placer& get() const { return *placer_; }

private:
    std::unique_ptr<Placer>& owner_;
    std::unique_ptr<Placer> placer_;
};

}  // namespace

Canvas::Canvas(const Device& device) : device_(device), placer_(std::make_unique<Placer>(device)) {}
Canvas::Canvas(Canvas&&) noexcept = default;
Canvas& Canvas::operator=(Canvas&&) noexcept = default;
Canvas::~Canvas() = default;

Frame Canvas::draw(const TextureView& target, std::optional<Color> background, const Paint& paint) {
    CommandEncoder encoder = device_.create_command_encoder("canvas");
    const Counts counts = record(encoder, target, background, paint, Submission::AtOnce);
    return {device_.queue().submit(encoder.finish()), counts};
}

Counts Canvas::record(CommandEncoder& encoder, const TextureView& target, std::optional<Color> background,
                      const Paint& paint) {
    return record(encoder, target, background, paint, Submission::ByCaller);
}

Counts Canvas::record(CommandEncoder& encoder, const TextureView& target, std::optional<Color> background,
                      const Paint& paint, Submission submission) {
    if (!placer_) throw Error("Canvas: it is already painting a frame; use another Canvas for a frame within a frame");
    const Loan loan(placer_);
    Placer& placer = loan.get();
    placer.batches.clear();
    placer.atlas.trim();
    Painter painter(placer, target.size());
    if (paint) paint(painter);

    const TargetConstants constants = constants_for(target);
    BindGroupDescriptor resources{.entries = {{.binding = 0, .resource = encoder.upload(constants)}}};
    if (placer.batches.has_glyphs()) {
        resources.entries.push_back({.binding = 1, .resource = placer.atlas.upload(device_)});
    }
    ColorAttachment attachment{.view = target, .load = LoadOp::Load};
    if (background) attachment.load = clear_value(*background, constants);
    encoder.render_pass({.colors = {attachment}, .label = "canvas"}, [&](RenderPass& pass) {
        pass.set_bind_group(0, device_.create_bind_group(resources));
        placer.batches.record(pass, target, submission == Submission::ByCaller ? &encoder : nullptr);
    });
    return painter.counts();
}

Image Canvas::picture(Extent size, Color background, const Paint& paint) {
    const Texture target = device_.create_texture({.size = size, .format = Format::Rgba8Unorm, .label = "canvas"});
    draw(target, background, paint);
    Image image = device_.read(target);
    if (background.a != 255) make_alpha_straight(image);
    return image;
}

}  // namespace tessera::canvas

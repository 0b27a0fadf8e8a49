#include "scene/render/renderer.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <utility>

#include "scene/render/environment_map.hpp"
#include "scene/render/fill.hpp"
#include "scene/render/lamps.hpp"
#include "scene/render/painter.hpp"
#include "scene/render/shadow_view.hpp"

namespace tessera::scene {
namespace {

/// In 8 bits, a faint pixel's colour would not survive being multiplied by its alpha.
constexpr Format premultiplied_format = Format::Rgba16Float;

double aspect_of(const Extent& size) { return double(size.width) / size.height; }

DepthStencilAttachment passing_depth(const Texture& texture) {
    return {.view = texture, .depth_load = ClearDepth{0}, .depth_store = StoreOp::DontCare};
}

/// Without a background, a grey that shows on both black and white.
glm::vec3 wire_color(const Look& look, const glm::vec3& background) {
    if (look.transparent) return glm::vec3(0.18F);
    return glm::vec3(glm::dot(background, glm::vec3(0.2126F, 0.7152F, 0.0722F)) < 0.25F ? 0.85F : 0.01F);
}

}  // namespace

class Renderer::State {
public:
    State(Figure posed, Environment environment)
        : figure(std::move(posed)),
          painter(figure.device(), figure.model()),
          device_(figure.device()),
          environment_(std::move(environment)),
          lit_bounds_(figure.model().lights.empty() ? Bounds() : figure.bounds()) {}

    Fence draw(const Texture& target, const Camera& camera, const Look& look) {
        CommandEncoder encoder = device_.create_command_encoder();
        const Viewpoint viewpoint(figure, camera, aspect_of(target.size()), look.stage);
        FrameConstants constants = frame_constants(camera, viewpoint, look);
        constants.multisampled = look.samples > 1;
        const std::vector<Lamp> lamps = lamps_of(figure, viewpoint, lit_bounds_);
        if (look.shadows && look.shading == Shading::Pbr) {
            constants.shadow = cast_shadows(encoder, viewpoint, look, lamps);
        }

        const Texture drawn = look.transparent ? attachment(target.size(), premultiplied_format, 1) : target;
        const Painting painting{Painting::Purpose::Picture,
                                look,
                                viewpoint,
                                bind_frame(encoder, constants, lamps),
                                drawn.format(),
                                look.samples};
        encoder.render_pass(describe_picture(drawn, look),
                            [&](RenderPass& pass) { painter.record(encoder, pass, painting); });
        if (look.transparent) {
            Fill{target, straight_alpha_shaders(), {drawn}, 0, "straight alpha"}.record(device_, encoder);
        }
        return device_.queue().submit(encoder.finish());
    }

    Surfaces render_surfaces(Extent size, const Camera& camera, const Look& look) {
        RenderPassDescriptor descriptor{.depth_stencil = passing_depth(attachment(size, depth_format, 1)),
                                        .label = "surfaces"};
        for (const Format format : surface_formats) descriptor.colors.push_back({attachment(size, format, 1)});

        CommandEncoder encoder = device_.create_command_encoder();
        const Viewpoint viewpoint(figure, camera, aspect_of(size), look.stage);
        const Painting painting{Painting::Purpose::Surfaces, look, viewpoint,
                                bind_frame(encoder, frame_constants(camera, viewpoint, look), {})};
        encoder.render_pass(descriptor, [&](RenderPass& pass) { painter.record(encoder, pass, painting); });
        device_.queue().submit(encoder.finish());
        const auto read = [&](size_t i) { return device_.read(descriptor.colors[i].view); };
        return {read(0), read(1), read(2)};
    }

    /// It is kept for the next picture of the same size.
    const Texture& attachment(const Extent& size, Format format, uint32_t samples) {
        Texture& texture = attachments_[{format, samples}];
        if (!texture || texture.size() != size) {
            texture =
                device_.create_texture({.size = size, .format = format, .sample_count = samples, .label = "picture"});
        }
        return texture;
    }

    void set_environment(Environment environment) { environment_ = std::move(environment); }

    Figure figure;
    Painter painter;

private:
    [[nodiscard]] glm::vec3 background_of(const Look& look) const {
        return look.background.value_or(figure.model().staging.background);
    }

    RenderPassDescriptor describe_picture(const Texture& target, const Look& look) {
        const glm::vec3 background = background_of(look);
        ColorAttachment color{target, look.transparent ? Clear{} : Clear{background.r, background.g, background.b, 1}};
        if (look.samples > 1) {
            color.view = attachment(target.size(), target.format(), look.samples);
            color.store = StoreOp::DontCare;
            color.resolve_target = target;
        }
        return {.colors = {color},
                .depth_stencil = passing_depth(attachment(target.size(), depth_format, look.samples)),
                .label = "model"};
    }

    [[nodiscard]] FrameConstants frame_constants(const Camera& camera, const Viewpoint& viewpoint,
                                                 const Look& look) const {
        const glm::dvec4 far_eye(glm::transpose(look.stage) * camera.axes()[2], 0);
        return {.eye = camera.orthographic ? far_eye : viewpoint.to_stage * glm::dvec4(camera.position, 1),
                .to_depth = -glm::transpose(viewpoint.to_view * glm::inverse(viewpoint.to_stage))[2],
                .to_world = look.stage,
                .diffuse_light = environment_.diffuse,
                .key_color = environment_.key_color,
                .wire_color = wire_color(look, background_of(look)),
                .point_size = look.point_size,
                .shading = look.shading,
                .tone_mapped = look.tone_mapping == ToneMapping::Neutral};
    }

    BindGroup bind_frame(CommandEncoder& encoder, FrameConstants constants, std::vector<Lamp> lamps) const {
        constants.lamp_count = uint32_t(lamps.size());
        if (lamps.empty()) lamps.emplace_back();  // A binding cannot be empty.
        return device_.create_bind_group({.entries = {{0, encoder.upload(constants)},
                                                      {1, encoder.upload(lamps)},
                                                      {2, environment_.reflections},
                                                      {3, environment_.albedo_table},
                                                      {4, trilinear_},
                                                      {5, constants.shadow.enabled ? shadow_map_ : no_shadow_map_},
                                                      {6, shadow_sampler_}},
                                          .label = "frame"});
    }

    /// The map is drawn again only when the figure or the light has moved.
    ShadowConstants cast_shadows(CommandEncoder& encoder, const Viewpoint& picture, const Look& look,
                                 std::span<const Lamp> lamps) {
        ShadowConstants constants = choose_caster(lamps, environment_.key_direction);
        const glm::dvec3 to_light = look.stage * glm::dvec3(constants.to_light);
        const Viewpoint light(figure, shadow_camera(figure, to_light), 1, look.stage);
        aim_at_map(constants, picture, light);
        if (!shadow_map_) {
            shadow_map_ = device_.create_texture({.size = {shadow_map_size, shadow_map_size}, .format = depth_format});
        }
        const std::pair shown(figure.pose_count(), to_light);
        if (std::exchange(shadows_show_, shown) == shown) return constants;

        const Look plain{.anisotropic = false};
        const Painting painting{Painting::Purpose::Shadows, plain, light, bind_frame(encoder, {}, {})};
        encoder.render_pass({.depth_stencil = {shadow_map_, ClearDepth{0}}, .label = "shadows"},
                            [&](RenderPass& pass) { painter.record(encoder, pass, painting); });
        return constants;
    }

    Device device_;
    Environment environment_;
    Bounds lit_bounds_;  ///< Of the first pose, so that the exposure does not follow the model's moves.
    Sampler trilinear_ = device_.create_sampler(environment_map::sampler);
    Sampler shadow_sampler_ = device_.create_sampler(
        {.mag_filter = Filter::Linear, .min_filter = Filter::Linear, .compare = Compare::GreaterEqual});
    Texture no_shadow_map_ = device_.create_texture({.format = depth_format});
    Texture shadow_map_;
    std::pair<uint64_t, glm::dvec3> shadows_show_{};
    std::map<std::pair<Format, uint32_t>, Texture> attachments_;
};

Renderer::Renderer(Figure figure, Environment environment)
    : state_(std::make_unique<State>(std::move(figure), std::move(environment))) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Figure& Renderer::figure() { return state_->figure; }
const Figure& Renderer::figure() const { return state_->figure; }
const std::vector<std::string>& Renderer::warnings() const { return state_->painter.warnings(); }
void Renderer::set_environment(Environment environment) { state_->set_environment(std::move(environment)); }

Fence Renderer::draw(const Texture& target, const Camera& camera, const Look& look) {
    return state_->draw(target, camera, look);
}

Image Renderer::render(Extent size, const Camera& camera, const Look& look) {
    const Texture target = state_->attachment(size, Format::Rgba8UnormSrgb, 1);
    draw(target, camera, look);
    return figure().device().read(target);
}

Surfaces Renderer::render_surfaces(Extent size, const Camera& camera, const Look& look) {
    return state_->render_surfaces(size, camera, look);
}

}  // namespace tessera::scene

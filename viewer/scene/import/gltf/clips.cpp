#include "scene/import/gltf/clips.hpp"

#include <algorithm>
#include <cmath>

#include "scene/import/gltf/accessor.hpp"

namespace tessera::scene::gltf {
namespace {

std::optional<Channel::Target> target_of(std::string_view path) {
    if (path == "translation") return Channel::Target::Translation;
    if (path == "rotation") return Channel::Target::Rotation;
    if (path == "scale") return Channel::Target::Scale;
    if (path == "weights") return Channel::Target::Weights;
    return std::nullopt;
}

Channel::Interpolation interpolation_of(const Json& given) {
    const std::string_view name = given.text("LINEAR");
    if (name == "LINEAR") return Channel::Interpolation::Linear;
    if (name == "STEP") return Channel::Interpolation::Step;
    if (name == "CUBICSPLINE") return Channel::Interpolation::Cubic;
    given.refuse("LINEAR, STEP or CUBICSPLINE");
}

bool are_finite(const std::vector<double>& numbers) {
    return std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); });
}

/// Quantized ones are a little off, and interpolation measures the angle between them.
void normalize_quaternions(std::vector<double>& values) {
    for (size_t i = 0; i < values.size(); i += 4) {
        const glm::dquat q = glm::normalize(glm::dquat(values[i + 3], values[i], values[i + 1], values[i + 2]));
        std::ranges::copy(std::array{q.x, q.y, q.z, q.w}, &values[i]);
    }
}

/// A node that is animated must not have a matrix, but some programs write one all the same.
void replace_matrix(Node& node) {
    if (!node.matrix) return;
    glm::dmat3 axes(*node.matrix);
    const double side = glm::determinant(axes) < 0 ? -1 : 1;
    for (int i = 0; i < 3; ++i) {
        const double scale = node.transform.scale[i] = side * glm::length(axes[i]);
        axes[i] = scale != 0 ? axes[i] / scale : glm::dmat3(1)[i];
    }
    node.transform.rotation = glm::normalize(glm::quat_cast(axes));
    node.transform.translation = (*node.matrix)[3];
    node.matrix.reset();
}

void read_keys(Document& document, const Json& sampler, size_t width, Channel& channel) {
    channel.interpolation = interpolation_of(sampler["interpolation"]);
    const Accessor input(document, sampler["input"]);
    const Accessor output(document, sampler["output"]);
    input.require_components(1);
    if (channel.target != Channel::Target::Weights) output.require_components(width);
    if (input.count() == 0) fail("it has no keys");
    const bool cubic = channel.interpolation == Channel::Interpolation::Cubic;
    const size_t needed = input.count() * width * (cubic ? 3 : 1);
    if (const size_t given = output.count() * output.components(); given != needed) {
        fail("its {} keys need {} numbers, but it has {}", input.count(), needed, given);
    }
    document.allowance.claim(input.count() + needed, sizeof(double));
    channel.times = input.read_numbers();
    if (!are_finite(channel.times)) fail("one of its times is NaN or infinite");
    if (const auto early = std::ranges::is_sorted_until(channel.times); early != channel.times.end()) {
        fail("its times go back from {} to {}", float(early[-1]), float(early[0]));
    }
    channel.values = output.read_numbers();
    if (channel.target == Channel::Target::Rotation && !cubic) normalize_quaternions(channel.values);
}

std::optional<Channel> channel_of(Document& document, const NodeOrder& order, const List& samplers, const Json& source,
                                  Imported& imported) {
    const std::string_view path = source["target"]["path"].text();
    const std::optional<Channel::Target> target = target_of(path);
    // KHR_animation_pointer has been warned of as an extension.
    if (!target && path != "pointer") imported.warn(fmt::format("the animation of \"{:.40}\" is ignored", path));
    if (!target || !source["target"]["node"]) return std::nullopt;
    const std::optional<uint32_t> index = order.in_model[document.nodes.index(source["target"]["node"])];
    if (!index) return std::nullopt;

    Node& node = imported.model.nodes[*index];
    const bool morphs = target == Channel::Target::Weights;
    const size_t width = morphs ? node.weights.size() : target == Channel::Target::Rotation ? 4 : 3;
    if (width == 0) return std::nullopt;
    Channel channel{.node = *index, .target = *target};
    samplers.read(samplers.index(source["sampler"]),
                  [&](const Json& sampler) { read_keys(document, sampler, width, channel); });
    if (!are_finite(channel.values)) {
        imported.warn("animation channels with NaN or infinite values are ignored");
        return std::nullopt;
    }
    if (!morphs) replace_matrix(node);
    return channel;
}

}  // namespace

void add_clips(Document& document, const NodeOrder& order, Imported& imported) {
    const auto clip_of = [&](const Json& source) {
        Clip clip{.name = std::string(source["name"].text())};
        const List samplers("sampler", source["samplers"]);
        for (const Json& each : source["channels"].items()) {
            std::optional<Channel> channel = channel_of(document, order, samplers, each, imported);
            if (!channel) continue;
            clip.duration = std::max(clip.duration, channel->times.back());
            clip.channels.push_back(std::move(*channel));
        }
        return clip;
    };
    for (size_t i = 0; i < document.animations.size(); ++i) {
        imported.model.clips.push_back(document.animations.read(i, clip_of));
    }
}

}  // namespace tessera::scene::gltf

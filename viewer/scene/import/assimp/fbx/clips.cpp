#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "scene/import/assimp/fbx/curves.hpp"
#include "scene/import/assimp/fbx/deformers.hpp"
#include "scene/import/assimp/fbx/transforms.hpp"

namespace tessera::scene::assimp::fbx {
namespace {

/// Up to this many degrees between keys, turning along the shortest arc is as good as following the three angles.
constexpr double largest_turn = 5;

class ClipReader {
public:
    ClipReader(const Scene& scene, const Object& stack) : scene_(scene) {
        for (const Object* layer : stack.parts("AnimationLayer")) {
            if (layer->properties.number("Mute") != 0 || layer->properties.number("Weight", 100) == 0) continue;
            for (const Object* track : layer->parts("AnimationCurveNode")) add_track(*track, stack);
        }
        set_range(stack);
        clip_.name = stack.name;
    }

    /// Exporters write a take even if nothing has keys.
    std::optional<Clip> read() {
        if (tracks_.empty()) return std::nullopt;
        for (uint32_t node = 0; node < scene_.objects.size(); ++node) {
            const Transform& rest = scene_.job.model.nodes[node].transform;
            add_vectors(node, Channel::Target::Translation, "Lcl Translation", rest.translation);
            add_rotations(node);
            add_vectors(node, Channel::Target::Scale, "Lcl Scaling", rest.scale);
            add_weights(node);
            check_visibility(node);
        }
        return has_keys_ && !clip_.channels.empty() ? std::optional(std::move(clip_)) : std::nullopt;
    }

private:
    /// A track, or curve node, has a curve or a constant for each of a property's numbers.
    void add_track(const Object& track, const Object& stack) {
        for (const auto& [object, property] : track.targets) {
            if (property.empty()) continue;
            const auto [known, is_new] = tracks_.emplace(std::pair(object, property), &track);
            if (is_new || track.sources.empty()) continue;
            if (known->second->sources.empty()) {
                known->second = &track;
            } else {
                scene_.job.imported.ignore("blending of animation layers");
                scene_.job.imported.warn(
                    fmt::format("clip \"{}\" has layers that are not blended; the lowest is played", stack.name));
            }
        }
    }

    void set_range(const Object& stack) {
        start_ = stack.properties.number("LocalStart");
        double stop = stack.properties.number("LocalStop");
        if (stop <= start_) {
            for (const auto& [target, track] : tracks_) {
                for (const Object::Link& curve : track->sources) {
                    for (const double tick : curve.object->field("KeyTime").numbers()) stop = std::max(stop, tick);
                }
            }
        }
        clip_.start = start_ / ticks_per_second_;
        clip_.duration = std::max(stop - start_, 0.0) / ticks_per_second_;
    }

    [[nodiscard]] const Object* track_of(const Object* object, std::string_view property) const {
        const auto found = tracks_.find({object, property});
        return found == tracks_.end() ? nullptr : found->second;
    }

    Curve curve_of(const Object* track, std::string_view part, double rest) {
        if (!track) return Curve(rest);
        const double constant = track->properties.number(part, rest);
        const Object* curve = track->input(part, "AnimationCurve");
        if (!curve) return Curve(constant);
        has_keys_ = true;
        const Record& afterwards = (*curve->record)["Post-Extrapolation"];
        if (afterwards.exists() && afterwards["Type"].value().bytes != "C") {
            scene_.job.imported.ignore("repetition of animation curves");
            scene_.job.imported.warn("curves that repeat after their last key hold its value instead");
        }
        return {*curve, start_, ticks_per_second_, constant};
    }

    /// Null if the clip leaves the property alone.
    Channel* add_vectors(uint32_t node, Channel::Target target, std::string_view property, const glm::dvec3& rest) {
        const Object* track = track_of(scene_.objects[node], property);
        if (!track) return nullptr;
        const std::array curves{curve_of(track, "d|X", rest.x), curve_of(track, "d|Y", rest.y),
                                curve_of(track, "d|Z", rest.z)};
        Baking baking{clip_.duration};
        if (target == Channel::Target::Rotation) baking.largest_change = largest_turn;
        return &add_channel(node, target, bake(curves, baking, scene_.job.allowance));
    }

    void add_rotations(uint32_t node) {
        const Properties& properties = scene_.objects[node]->properties;
        Channel* channel =
            add_vectors(node, Channel::Target::Rotation, "Lcl Rotation", properties.vector("Lcl Rotation"));
        if (!channel) return;
        const Rotator rotator(properties);
        const std::vector<double> angles = std::exchange(channel->values, {});
        for (size_t i = 0; i < angles.size(); i += 3) {
            const glm::dquat q = rotator({angles[i], angles[i + 1], angles[i + 2]});
            channel->values.insert(channel->values.end(), {q.x, q.y, q.z, q.w});
        }
    }

    void add_weights(uint32_t node) {
        if (scene_.job.model.nodes[node].weights.empty()) return;
        const std::vector<BlendChannel> channels = blend_channels_of(*scene_.objects[node]->parts("Geometry")[0]);
        const auto track = [&](const BlendChannel& channel) { return track_of(channel.object, "DeformPercent"); };
        if (std::ranges::none_of(channels, track)) return;
        std::vector<Curve> curves;
        curves.reserve(channels.size());
        for (const BlendChannel& channel : channels) {
            curves.push_back(curve_of(track(channel), "d|DeformPercent", channel.default_percent()));
        }
        const auto to_weights = [&](std::vector<double>& values) {
            const std::vector<double> percents = std::exchange(values, {});
            for (size_t i = 0; i < channels.size(); ++i) channels[i].add_weights(percents[i], values);
        };
        add_channel(node, Channel::Target::Weights,
                    bake(curves, {.duration = clip_.duration, .convert = to_weights}, scene_.job.allowance));
    }

    void check_visibility(uint32_t node) const {
        const Object* track = track_of(scene_.objects[node], "Visibility");
        const Object* curve = track ? track->input("d|Visibility", "AnimationCurve") : nullptr;
        if (!curve) return;
        const std::vector<double> values = curve->field("KeyValueFloat").numbers();
        if (std::ranges::adjacent_find(values, std::not_equal_to()) == values.end()) return;
        scene_.job.imported.ignore("animated visibility");
        scene_.job.imported.warn("visibility is animated, and stays as it is at rest");
    }

    Channel& add_channel(uint32_t node, Channel::Target target, Channel channel) {
        channel.node = node;
        channel.target = target;
        return clip_.channels.emplace_back(std::move(channel));
    }

    const Scene& scene_;
    double ticks_per_second_ = scene_.document.ticks_per_second();
    std::map<std::pair<const Object*, std::string_view>, const Object*> tracks_;
    double start_ = 0;  ///< In ticks.
    bool has_keys_ = false;
    Clip clip_;
};

}  // namespace

void read_clips(const Scene& scene) {
    for (const Object& object : scene.document.objects()) {
        if (object.kind() != "AnimationStack") continue;
        if (std::optional<Clip> clip = ClipReader(scene, object).read()) {
            scene.job.model.clips.push_back(std::move(*clip));
        }
    }
}

}  // namespace tessera::scene::assimp::fbx

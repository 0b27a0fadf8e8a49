#include "view/state/poser.hpp"

#include <algorithm>
#include <set>

#include "subject.hpp"

namespace tessera::viewer {

Poser::Poser(const scene::Model& model, const Options& options)
    : model_(model), clip_(chosen_clip(model, options)), pose_(chosen_pose(model, options, options.animation_time)) {
    if (clip_) set_clip(*clip_);
    if (clip_ && options.animation_time) {
        playback_.scrub(*options.animation_time);
    } else {
        playback_.stop();
    }
    for (const Morph& morph : options.morphs) set_morph(morph.name, morph.weight);
    list_morphs();
}

void Poser::set_clip(size_t index) {
    clip_ = index;
    playback_.start_clip(model_.clips[index].duration);
    stale_ = true;
}

void Poser::set_morph(const std::string& name, float weight) {
    held_[name] = weight;
    const auto morph = std::ranges::find(morphs_, name, &Morph::name);
    if (morph != morphs_.end()) morph->weight = weight;
    stale_ = true;
}

void Poser::release_morphs() {
    held_.clear();
    stale_ = true;
}

bool Poser::update() {
    if (!stale_ && posed_time_ == playback_.time()) return false;
    stale_ = false;
    posed_time_ = playback_.time();
    pose_ =
        clip_ && posed_time_ ? scene::pose_at(model_, model_.clips[*clip_], *posed_time_) : scene::rest_pose(model_);
    for (const auto& [name, weight] : held_) scene::set_morph(pose_, model_, name, weight);
    for (size_t i = 0; i < morphs_.size(); ++i) morphs_[i].weight = pose_.weights[places_[i].node][places_[i].target];
    return true;
}

void Poser::list_morphs() {
    std::set<std::string> seen;
    for (size_t node = 0; node < model_.nodes.size(); ++node) {
        if (!model_.nodes[node].mesh) continue;
        for (size_t target = 0; target < pose_.weights[node].size(); ++target) {
            std::string name = scene::morph_name(model_.meshes[*model_.nodes[node].mesh], target);
            if (!seen.insert(name).second) continue;
            morphs_.push_back({std::move(name), pose_.weights[node][target]});
            places_.push_back({node, target});
        }
    }
}

}  // namespace tessera::viewer

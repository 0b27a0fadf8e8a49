#include "scene/import/assimp/materials.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "scene/angle.hpp"
#include "scene/import/assimp/maps.hpp"
#include "scene/import/failure.hpp"
#include "scene/parallel.hpp"

namespace tessera::scene::assimp {
namespace {

using Question = std::pair<uint32_t, MapRole>;  // An image, and what it is used as.

/// Calls `visit` with each of the draft's maps that has to be looked into, and its role.
template <class Visit>
void for_each_open_map(Draft& draft, Visit visit) {
    Material& material = draft.material;
    if (draft.bump && material.map(Map::Normal)) visit(Map::Normal, MapRole::Bump);
    if (draft.glossiness && material.map(Map::Roughness)) visit(Map::Roughness, MapRole::Glossiness);
    if (material.map(Map::Opacity)) visit(Map::Opacity, draft.transparency ? MapRole::Transparency : MapRole::Opacity);
}

void apply_opacity(Material& material, const MapReading& reading, bool is_base_color) {
    // The base colour's alpha counts anyway, and its red is no opacity.
    if (is_base_color || reading.coverage == AlphaMode::Opaque) material.map(Map::Opacity).reset();
    if (!is_base_color || reading.channel == 3) material.alpha_mode = std::max(material.alpha_mode, reading.coverage);
}

}  // namespace

float roughness_of_phong(float exponent, const glm::vec3& specular) {
    // Walter and others, "Microfacet Models for Refraction through Rough Surfaces": alpha is sqrt(2 / (exponent + 2)).
    const float by_width = std::sqrt(std::sqrt(2 / (std::max(exponent, 0.0F) + 2)));
    // A dielectric's highlight cannot be dimmed, only spread.
    const float strength = std::clamp(5 * std::max({specular.r, specular.g, specular.b}), 0.0F, 1.0F);
    return glm::mix(1.0F, by_width, strength);
}

float roughness_of_blender(float exponent, float most) {
    return 1 - std::sqrt(std::clamp(exponent / most, 0.0F, 1.0F));
}

glm::mat3 uv_transform_of(const glm::vec2& scale, double degrees, const glm::vec2& offset) {
    const glm::vec2 along = on_unit_circle(degrees);
    const glm::mat3 own({along * scale.x, 0}, {-along.y * scale.y, along.x * scale.y, 0}, {offset, 1});
    const glm::mat3 flip({1, 0, 0}, {0, -1, 0}, {0, 1, 1});
    return flip * own * flip;
}

uint32_t Materials::add_image(const std::string& name, std::vector<uint8_t> bytes) {
    imported_.model.images.push_back({fmt::format("image \"{}\"", name), std::move(bytes)});
    return uint32_t(imported_.model.images.size() - 1);
}

std::optional<uint32_t> Materials::image_at(const std::vector<std::string>& references) {
    std::string problem;
    for (const std::string& reference : references) {
        try {
            const std::filesystem::path path = folder_.find(reference);
            if (!files_.contains(path)) files_.emplace(path, add_image(reference, read_file(path)));
            return files_.at(path);
        } catch (const Error& error) {
            if (problem.empty()) problem = fmt::format("image \"{}\" is left out: {}", reference, error.what());
        }
    }
    if (!problem.empty()) imported_.warn(problem);
    return {};
}

uint32_t Materials::embedded_image(const void* holder, const std::string& name,
                                   const std::function<std::vector<uint8_t>()>& read) {
    const auto [known, is_new] = embedded_.try_emplace(holder);
    if (is_new) known->second = add_image(name, read());
    return known->second;
}

uint32_t Materials::add(Draft draft) {
    Material& material = draft.material;
    material.base_color = glm::clamp(material.base_color, 0.0F, 1.0F);
    material.emission = glm::max(material.emission, 0.0F);
    material.metallic = std::clamp(material.metallic, 0.0F, 1.0F);
    material.roughness = std::clamp(material.roughness, 0.0F, 1.0F);
    material.double_sided = true;
    if (material.base_color.a < 1) material.alpha_mode = AlphaMode::Blend;
    drafts_.push_back(std::move(draft));
    return uint32_t(drafts_.size() - 1);
}

uint32_t Materials::plain(const Primitive& primitive) {
    const bool colored = !primitive.colors.empty();
    if (!plain_[colored]) {
        Draft draft;
        draft.material.name = colored ? "vertex colours" : "clay";
        if (colored) draft.material.base_color = glm::vec4(1);
        plain_[colored] = add(draft);
    }
    return *plain_[colored];
}

void Materials::interpret_maps(unsigned threads) {
    std::vector<ModelImage>& images = imported_.model.images;
    std::map<Question, size_t> numbers;
    std::vector<Question> questions;
    for (Draft& draft : drafts_) {
        for_each_open_map(draft, [&](Map map, MapRole role) {
            const Question question(draft.material.map(map)->image, role);
            if (numbers.emplace(question, questions.size()).second) questions.push_back(question);
        });
    }

    std::vector<MapReading> readings(questions.size());
    parallel_for(questions.size(), threads,
                 [&](size_t i) { readings[i] = read_map(images[questions[i].first], questions[i].second); });
    for (size_t i = 0; i < questions.size(); ++i) {
        if (!readings[i].converted) continue;
        images.push_back({images[questions[i].first].name, std::move(*readings[i].converted)});
        questions[i].first = uint32_t(images.size() - 1);
    }

    for (Draft& draft : drafts_) {
        Material& material = draft.material;
        for_each_open_map(draft, [&](Map map, MapRole role) {
            TextureUse& use = *material.map(map);
            const bool is_base_color = material.map(Map::BaseColor) && material.map(Map::BaseColor)->image == use.image;
            const size_t number = numbers.at({use.image, role});
            use.image = questions[number].first;
            use.channel = readings[number].channel;
            if (map == Map::Opacity) apply_opacity(material, readings[number], is_base_color);
        });
        imported_.model.materials.push_back(std::move(material));
    }
}

}  // namespace tessera::scene::assimp

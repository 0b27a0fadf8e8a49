#include "scene/import/assimp/mtl.hpp"

#include <algorithm>

#include "scene/import/assimp/text.hpp"
#include "scene/import/encoding.hpp"
#include "scene/import/failure.hpp"

namespace tessera::scene::assimp {
namespace {

std::string unquoted(std::string_view name) {
    name = trimmed(name);
    if (name.size() > 1 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
    return std::string(name);
}

struct MapStatement {
    glm::vec2 scale{1};
    glm::vec2 offset{0};
    float bump_multiplier = 1;
    bool clamped = false;
    uint32_t channel = 0;
    std::string file;

    explicit MapStatement(std::string_view text) {
        while (take_option(text)) {
        }
        file = unquoted(text);
    }

    bool take_option(std::string_view& text) {
        std::string_view rest = text;
        const std::string option = lower_case(take_word(rest));
        const auto take_into = [&](size_t most, std::initializer_list<float*> values) {
            const std::vector<float> numbers = take_numbers(rest, most);
            for (size_t i = 0; i < std::min(numbers.size(), values.size()); ++i) *values.begin()[i] = numbers[i];
        };
        constexpr std::array with_one_word{"-blendu", "-blendv", "-boost", "-cc", "-colorspace", "-texres", "-type"};
        if (option == "-s") {
            take_into(3, {&scale.x, &scale.y});
        } else if (option == "-o") {
            take_into(3, {&offset.x, &offset.y});
        } else if (option == "-bm") {
            take_into(1, {&bump_multiplier});
        } else if (option == "-t" || option == "-mm") {
            take_into(3, {});
        } else if (option == "-clamp") {
            clamped = take_word(rest) == "on";
        } else if (option == "-imfchan") {
            const size_t named = std::string_view("rgbm").find(take_word(rest));
            channel = named < 4 ? uint32_t(named) : 0;
        } else if (std::ranges::find(with_one_word, option) != with_one_word.end()) {
            take_word(rest);
        } else {
            return false;
        }
        text = rest;
        return true;
    }
};

class MtlConverter {
public:
    MtlConverter(const Job& job, const MaterialLibrary::Entry& entry) : job_(job), entry_(entry) {}

    Draft convert(const std::string& name, bool vertex_colors) {
        material_.name = name;
        read_base_color(vertex_colors);
        read_opacity();
        read_reflection();
        material_.emission = color("ke").value_or(glm::vec3(0));
        if (read_map(Map::Emission, {"map_ke", "map_emissive"}) && material_.emission == glm::vec3(0)) {
            material_.emission = glm::vec3(1);
        }
        if (!read_map(Map::Normal, {"norm", "map_kn"})) draft_.bump = read_map(Map::Normal, {"map_bump", "bump"});
        for (const char* keyword : {"map_ks", "disp", "map_disp", "decal", "map_ps"}) {
            if (entry_.statements.contains(keyword)) job_.imported.ignore(fmt::format("MTL {}", keyword));
        }
        return draft_;
    }

private:
    [[nodiscard]] std::vector<float> numbers(const char* keyword) const {
        const auto found = entry_.statements.find(keyword);
        std::string_view text = found == entry_.statements.end() ? std::string_view() : found->second;
        return take_numbers(text, 3);
    }

    [[nodiscard]] std::optional<float> number(const char* keyword) const {
        const std::vector<float> values = numbers(keyword);
        return values.empty() ? std::nullopt : std::optional(values[0]);
    }

    [[nodiscard]] std::optional<glm::vec3> color(const char* keyword) const {
        const std::vector<float> values = numbers(keyword);
        if (values.empty()) return {};
        return values.size() < 3 ? glm::vec3(values[0]) : glm::vec3(values[0], values[1], values[2]);
    }

    bool read_map(Map map, std::initializer_list<const char*> keywords) {
        const auto* keyword = std::ranges::find_if(keywords, [&](auto* k) { return entry_.statements.contains(k); });
        if (keyword == keywords.end()) return false;
        const MapStatement statement(entry_.statements.at(*keyword));
        if (statement.file.empty() || statement.file == ".") return false;
        std::vector references{statement.file};
        if (!entry_.folder.empty()) references.insert(references.begin(), entry_.folder + statement.file);
        const std::optional<uint32_t> image = job_.materials.image_at(references);
        if (!image) return false;

        TextureUse use{.image = *image,
                       .uv_transform = uv_transform_of(statement.scale, 0, statement.offset),
                       .channel = statement.channel};
        if (statement.clamped) use.sampler.address_u = use.sampler.address_v = AddressMode::ClampToEdge;
        if (map == Map::Normal) material_.normal_scale = statement.bump_multiplier;
        material_.map(map) = use;
        return true;
    }

    void read_base_color(bool vertex_colors) {
        const bool textured = read_map(Map::BaseColor, {"map_kd"});
        glm::vec3 diffuse = color("kd").value_or(textured || vertex_colors ? glm::vec4(1) : clay_color);
        // Exporters write the colour that the texture replaced, which is black or grey unless a tint was meant.
        const bool grey = diffuse.r == diffuse.g && diffuse.g == diffuse.b;
        if ((textured && (grey || entry_.from_blender)) || (vertex_colors && grey)) diffuse = glm::vec3(1);
        if (entry_.statements.contains("map_kd") && diffuse == glm::vec3(0)) diffuse = clay_color;
        material_.base_color = {diffuse, 1};
    }

    void read_opacity() {
        // Some exporters write `Tr 1` for opaque, and none means a material that cannot be seen.
        const float transparency = number("tr").value_or(0);
        const float opacity = number("d").value_or(transparency < 1 ? 1 - transparency : 1);
        const bool mapped = read_map(Map::Opacity, {"map_d", "map_opacity"});
        material_.base_color.a = mapped && opacity == 0 ? 1 : opacity;
    }

    void read_reflection() {
        const float model = number("illum").value_or(2);
        const std::optional<float> exponent = number("ns");
        if (exponent && entry_.from_blender) {
            material_.roughness = roughness_of_blender(*exponent, 1000);
        } else if (exponent || model < 2) {
            const glm::vec3 specular = model < 2 ? glm::vec3(0) : color("ks").value_or(glm::vec3(0));
            material_.roughness = roughness_of_phong(exponent.value_or(0), specular);
        }
        // Blender marks metals as mirrors, and writes how metallic they are as their ambient colour.
        if (entry_.from_blender && (model == 3 || model == 6)) material_.metallic = number("ka").value_or(0);
        material_.roughness = number("pr").value_or(material_.roughness);
        material_.metallic = number("pm").value_or(material_.metallic);

        const bool blender = entry_.from_blender;
        if (read_map(Map::Roughness, {"map_pr", blender ? "map_ns" : "map_pr"})) material_.roughness = 1;
        if (read_map(Map::Metallic, {"map_pm", blender ? "map_refl" : "map_pm"})) material_.metallic = 1;
    }

    const Job& job_;
    const MaterialLibrary::Entry& entry_;
    Draft draft_;
    Material& material_ = draft_.material;
};

}  // namespace

MaterialLibrary::MaterialLibrary(const Job& job, const std::vector<std::string>& references)
    : job_(job), complete_(!references.empty()) {
    for (const std::string& line : references) load_all(line);

    // Some exporters write `d 0` for opaque. It is believed only beside a material that can be seen.
    const auto is_invisible = [](const auto& named) {
        const auto opacity = named.second.statements.find("d");
        return opacity != named.second.statements.end() && number_in(trimmed(opacity->second)) == 0;
    };
    if (std::ranges::all_of(entries_, is_invisible)) {
        for (auto& [name, entry] : entries_) entry.statements["d"] = "1";
    }
}

void MaterialLibrary::load_all(const std::string& references) {
    const std::optional<std::string> problem = load(unquoted(references));
    if (!problem) return;

    // Each name ends with its extension, since it may have spaces in it.
    std::vector<std::string> names(1);
    std::string_view rest = references;
    for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
        names.back().append(" ").append(word);
        if (lower_case(word).find(".mtl") != std::string::npos && !trimmed(rest).empty()) names.emplace_back();
    }
    if (names.size() > 1) {
        for (const std::string& name : names) load_all(std::string(trimmed(name)));
    } else if (load(job_.stem + ".mtl")) {  // People rename the two files, and not the line that joins them.
        job_.imported.warn(fmt::format("material library \"{}\" is left out: {}", references, *problem));
        complete_ = false;
    }
}

std::optional<std::string> MaterialLibrary::load(const std::string& reference) {
    std::vector<uint8_t> bytes;
    std::string storage;
    std::string_view text;
    try {
        if (!loaded_.insert(job_.folder.find(reference)).second) return {};
        bytes = job_.folder.read(reference);
        text = without_mark(as_text(bytes), storage);
    } catch (const Error& error) {
        return error.what();
    }
    const Entry blank{.statements = {},
                      .from_blender = text.starts_with("# Blender"),
                      .folder = reference.substr(0, reference.find_last_of("/\\") + 1),
                      .materials = {}};
    Entry* entry = nullptr;
    while (!text.empty()) {
        std::string_view line = take_line(text);
        const std::string keyword = lower_case(take_word(line));
        if (keyword == "newmtl") {
            entry = &(entries_[std::string(trimmed(line))] = blank);
        } else if (entry != nullptr) {
            entry->statements[keyword] = line;
        }
    }
    return {};
}

uint32_t MaterialLibrary::material_for(const std::string& name, const Primitive& primitive) {
    const auto found = entries_.find(name);
    if (found == entries_.end()) {
        // Blender writes the last two for faces that have no material.
        if (complete_ && !name.empty() && name != "None" && name != "(null)") {
            job_.imported.warn(fmt::format("material \"{}\" is in no material library, and is drawn plain", name));
        }
        return job_.materials.plain(primitive);
    }
    const bool colored = !primitive.colors.empty();
    std::optional<uint32_t>& material = found->second.materials[colored];
    if (!material) material = job_.materials.add(MtlConverter(job_, found->second).convert(name, colored));
    return *material;
}

}  // namespace tessera::scene::assimp

// The facts about a model, for a person to read.
#include <fmt/format.h>

#include <algorithm>

#include "info/info_facts.hpp"
#include "report.hpp"

namespace tessera::viewer {
namespace {

/// Deeper levels of a tree stay at this indent, or a long chain's text would grow with the square of its length.
constexpr size_t deepest_indent = 32;

std::string word(const Json& value) {
    if (value.is_string()) return value.get<std::string>();
    return value.is_number_float() ? fmt::format("{:g}", value.get<double>()) : text_of(value);
}

std::string words(const Json& values, std::string_view between) {
    std::vector<std::string> parts;
    for (const Json& value : values) parts.push_back(word(value));
    return fmt::format("{}", fmt::join(parts, between));
}

std::string name_of(const Json& thing) {
    const std::string name = thing["name"];
    return name.empty() ? "(no name)" : name;
}

/// Such as "1 vertex, 3 points". Counts of 0 are left out.
std::string counts_of(const Json& thing) {
    constexpr std::array<std::array<const char*, 2>, 6> nouns{{{"objects", "object"},
                                                               {"primitives", "primitive"},
                                                               {"vertices", "vertex"},
                                                               {"triangles", "triangle"},
                                                               {"lines", "line"},
                                                               {"points", "point"}}};
    Json parts = Json::array();
    for (const auto& [many, one] : nouns) {
        const uint64_t count = thing.value(many, uint64_t{0});
        if (count > 0) parts.push_back(fmt::format("{} {}", count, count == 1 ? one : many));
    }
    return parts.empty() ? "nothing" : words(parts, ", ");
}

std::string node_line(const Json& node) {
    Json notes = Json::array();
    for (const char* link : {"mesh", "skin", "camera", "light"}) {
        if (!node[link].is_null()) notes.push_back(fmt::format("{} {}", link, word(node[link])));
    }
    if (node["copies"] > 1) notes.push_back(word(node["copies"]) + " copies");
    if (node["hidden"] == true) notes.push_back("hidden");
    if (!node["properties"].empty()) notes.push_back(text_of(node["properties"]));
    return notes.empty() ? name_of(node) : name_of(node) + ": " + words(notes, ", ");
}

std::string mesh_line(const Json& mesh) {
    std::string line = fmt::format("{}: {}", name_of(mesh), counts_of(mesh));
    if (!mesh["attributes"].empty()) line += "; " + words(mesh["attributes"], ", ");
    if (!mesh["materials"].empty()) line += "; material " + words(mesh["materials"], ", ");
    return line;
}

std::string material_line(const Json& material) {
    std::string line = fmt::format(
        "{}: {}, {}{}; colour {}", name_of(material), word(material["shading"]), word(material["alpha_mode"]),
        material["double_sided"] == true ? ", double-sided" : "", words(material["base_color"], " "));
    if (material["shading"] == "metallic-roughness") line += ", metallic " + word(material["metallic"]);
    if (material["shading"] != "unlit") line += ", roughness " + word(material["roughness"]);
    Json maps = Json::array();
    for (const auto& map : material["maps"].items()) maps.push_back(map.key());
    return maps.empty() ? line : line + "; maps: " + words(maps, ", ");
}

std::string image_line(const Json& image) {
    if (image["found"] == false) return name_of(image) + ": missing";
    return image["bytes"].is_null() ? name_of(image)
                                    : fmt::format("{}: {} bytes", name_of(image), word(image["bytes"]));
}

std::string clip_line(const Json& clip) {
    return fmt::format("{}: {} s, {} channel{}", name_of(clip), word(clip["duration"]), word(clip["channels"]),
                       clip["channels"] == 1 ? "" : "s");
}

std::string morph_line(const Json& morph) {
    return fmt::format("{}: mesh {}, weight {}, from {} to {}", name_of(morph), word(morph["mesh"]),
                       word(morph["weight"]), word(morph["min"]), word(morph["max"]));
}

std::string camera_line(const Json& camera) {
    return fmt::format(
        "{}: {}, {}", name_of(camera), word(camera["type"]),
        camera["height"].is_null() ? word(camera["view_angle"]) + " degrees" : word(camera["height"]) + " m high");
}

std::string light_line(const Json& light) {
    return fmt::format("{}: {}, intensity {}", name_of(light), word(light["type"]), words(light["intensity"], " "));
}

std::string lod_line(const Json& group, const Json& nodes) {
    Json levels = Json::array();
    for (const Json& node : group["levels"]) levels.push_back(name_of(nodes[node.get<size_t>()]));
    return fmt::format("{}: {} (only the first is drawn)", name_of(group), words(levels, ", "));
}

class Page {
public:
    using Describe = std::function<std::string(const Json&)>;

    void line(size_t depth, std::string_view text) {
        text_.append(2 * std::min(depth, deepest_indent), ' ').append(printable(text)).push_back('\n');
    }

    void field(std::string_view name, std::string_view value) {
        if (!value.empty()) line(0, fmt::format("{:11}{}", name, value));
    }

    void heading(std::string_view title, size_t count) { text_ += fmt::format("\n{} ({})\n", title, count); }

    /// An empty one is left out.
    void list(std::string_view title, const Json& things, const Describe& describe, bool numbered = true) {
        if (!things.empty()) heading(title, things.size());
        for (size_t i = 0; i < things.size(); ++i) {
            line(1, numbered ? fmt::format("{} {}", i, describe(things[i])) : describe(things[i]));
        }
    }

    /// Of things with a "parent". The children of one that is left out take its place.
    void tree(std::string_view title, const Json& things, const Describe& describe) {
        const size_t root = things.size();
        std::vector<std::vector<size_t>> children(root + 1);
        for (size_t i = root; i-- > 0;) {
            children[things[i]["parent"].is_null() ? root : things[i]["parent"].get<size_t>()].push_back(i);
        }
        heading(title, size_t(std::ranges::count_if(things, is_shown)));

        std::vector<std::pair<size_t, size_t>> pending{{root, 1}};
        while (!pending.empty()) {
            auto [index, depth] = pending.back();
            pending.pop_back();
            if (index != root && is_shown(things[index])) line(depth++, describe(things[index]));
            for (const size_t child : children[index]) pending.emplace_back(child, depth);
        }
    }

    std::string take() { return std::move(text_); }

private:
    /// The importer's own nodes are of no interest unless they hold something.
    static bool is_shown(const Json& thing) {
        return !thing.value("helper", false) || node_line(thing) != name_of(thing);
    }

    std::string text_;
};

void write_summary(Page& page, const Json& facts) {
    const Json& unit = facts["metres_per_unit"];
    const Json& bounds = facts["bounds"];
    page.field("File", word(facts["file"]));
    page.field("Format", word(facts["format"]));
    page.field("Generator", word(facts["generator"]));
    page.field("Unit", unit.is_null() ? "not stated; taken as 1 m" : word(unit) + " m");
    page.field("Up axis", facts["up_axis"].is_null() ? "not stated; taken as +Y" : word(facts["up_axis"]));
    if (!bounds.is_null()) {
        page.field("Bounds", fmt::format("{} to {} (in metres, with +Y up)", words(bounds["min"], ","),
                                         words(bounds["max"], ",")));
        page.field("Size", words(bounds["size"], " x ") + " m");
    }
    page.field("Drawn", counts_of(facts["drawn"]));
}

}  // namespace

std::string facts_as_text(const Json& facts) {
    Page page;
    write_summary(page, facts);
    page.tree("Nodes", facts["nodes"], node_line);
    page.list("Meshes", facts["meshes"], mesh_line);
    page.list("Materials", facts["materials"], material_line);
    page.list("Images", facts["images"], image_line);
    page.list("Clips", facts["clips"], clip_line);
    for (size_t i = 0; i < facts["skins"].size(); ++i) {
        const Json& skin = facts["skins"][i];
        page.tree(fmt::format("Joints of skin {}, {}", i, printable(name_of(skin))), skin["joints"], name_of);
    }
    page.list("Morph targets", facts["morphs"], morph_line, false);
    page.list("Cameras", facts["cameras"], camera_line);
    page.list("Lights", facts["lights"], light_line);
    page.list("LOD groups", facts["lod_groups"], [&](const Json& group) { return lod_line(group, facts["nodes"]); });
    if (!facts["properties"].empty()) page.heading("Properties", facts["properties"].size());
    for (const auto& property : facts["properties"].items()) {
        page.line(1, property.key() + ": " + text_of(property.value()));
    }
    page.list("Ignored", facts["ignored"], word, false);
    page.list("Warnings", facts["warnings"], word, false);
    return page.take();
}

}  // namespace tessera::viewer

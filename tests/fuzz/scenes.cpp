// glTF scenes, from their nodes to a small picture. Once a file is imported, only the choice of a camera may fail.
#include <functional>

#include "scene/framing.hpp"
#include "scene/render/renderer.hpp"
#include "tests/fuzz/gltf_case.hpp"

namespace tessera::fuzz {
namespace {

/// An object's members.
class Members {
public:
    explicit Members(Choices& choices) : choices_(choices) {}

    Members& set(std::string_view name, const auto& value) {
        members_.push_back(fmt::format(R"("{}":{})", name, value));
        return *this;
    }
    /// One time in `odds`.
    Members& maybe(uint32_t odds, std::string_view name, const auto& make) {
        return choices_.one_in(odds) ? set(name, make()) : *this;
    }

    [[nodiscard]] std::string list() const { return fmt::to_string(fmt::join(members_, ",")); }
    [[nodiscard]] std::string object() const { return "{" + list() + "}"; }

private:
    Choices& choices_;
    std::vector<std::string> members_;
};

std::string array_of(size_t count, const std::function<std::string(size_t)>& item) {
    std::string text;
    for (size_t i = 0; i < count; ++i) text += (i == 0 ? "" : ",") + item(i);
    return "[" + text + "]";
}

class SceneWriter {
public:
    explicit SceneWriter(Choices& choices) : choices_(choices) {}

    std::optional<scene::Model> import() {
        add_textures();
        for (size_t i = 0; i < each; ++i) {
            file_.add("materials", material());
            file_.add("meshes", mesh());
            file_.add("skins", skin());
            file_.add("cameras", camera());
        }
        add_nodes();
        for (size_t i = choices_.below(3); i > 0; --i) file_.add("animations", clip());
        if (choices_.one_in(4)) file_.add("scenes", members().set("nodes", nodes(1 + choices_.below(3))).list());
        return file_.import(fmt::format(R"(,"extensions":{{"KHR_lights_punctual":{{"lights":{}}}}})",
                                        array_of(each, [&](size_t) { return light(); })));
    }

private:
    /// Of materials, meshes, skins, cameras and lights.
    static constexpr size_t each = 2;
    static constexpr uint32_t joints = 3;

    Members members() { return Members(choices_); }
    /// Faults are rarer than Choices makes them, since a file has a hundred places for one.
    bool faulty() { return choices_.rarely() && choices_.one_in(4); }
    uint64_t size(uint64_t usual) { return choices_.one_in(4) ? size_near(choices_, usual) : usual; }
    std::string index(size_t count) { return std::to_string(faulty() ? count : choices_.below(count)); }
    std::string nodes(size_t count) {
        return array_of(count, [&](size_t) { return index(node_count_); });
    }
    std::string word(std::initializer_list<const char*> words) { return fmt::format(R"("{}")", choices_.among(words)); }

    /// JSON has no infinity, but has numbers that overflow in a float or in a product.
    std::string number(float low = -2, float high = 2) {
        const float value = choices_.real(low, high);
        if (std::isnan(value)) return "1e-300";
        return fmt::to_string(std::isinf(value) ? std::copysign(1e300, value) : double(value));
    }
    auto numbers(size_t count, float low = -2, float high = 2) {
        return [this, count, low, high] { return array_of(count, [&](size_t) { return number(low, high); }); };
    }
    auto fraction() {
        return [this] { return number(0, 1); };
    }
    auto index_into(size_t count) {
        return [this, count] { return index(count); };
    }

    size_t accessor(const std::string& bytes, int code, size_t components, size_t count) {
        const std::string type = components == 1    ? "SCALAR"
                                 : components == 16 ? "MAT4"
                                                    : fmt::format("VEC{}", components);
        return file_.add("accessors", fmt::format(R"("bufferView":{},"componentType":{},"type":"{}","count":{})",
                                                  file_.add_view(bytes), code, type, size(count)));
    }
    auto floats(size_t components, size_t count, float low = -2) {
        return [this, components, count, low] {
            std::vector<float> values(components * count);
            const bool tame = !choices_.one_in(4);
            for (float& value : values) value = tame ? low + float(choices_.byte()) / 64 : choices_.real(low, low + 4);
            return accessor(bytes_of(values), 5126, components, count);
        };
    }
    auto integers(size_t components, size_t count, uint32_t below) {
        return [this, components, count, below] {
            std::vector<uint32_t> values(components * count);
            for (uint32_t& value : values) value = choices_.below(below);
            if (faulty()) values[0] = choices_.among({below, 65535U, 1U << 24, UINT32_MAX});
            return accessor(bytes_of(values), 5125, components, count);
        };
    }

    void add_textures() {
        std::vector<uint8_t> png = encode_png({3, 2, Format::Rgba8UnormSrgb, choices_.bytes(24)});
        if (choices_.one_in(8)) png.resize(choices_.below(png.size()));
        file_.add("images", members().set("bufferView", file_.add_view(bytes_of(png))).list());
        const auto wrap = [&] { return choices_.among({10497, 33071, 33648, 0}); };
        const auto filter = [&] { return choices_.among({9728, 9729, 9984, 9987, -1}); };
        file_.add("samplers",
                  members().maybe(2, "wrapS", wrap).maybe(2, "minFilter", filter).maybe(2, "magFilter", filter).list());
        file_.add("textures", R"("source":0,"sampler":0)");
    }

    std::string texture_use() {
        Members use = members();
        use.set("index", index(1)).maybe(3, "texCoord", index_into(6)).maybe(4, "scale", fraction());
        use.maybe(3, "extensions", [&] {
            Members transform = members();
            transform.maybe(2, "offset", numbers(2)).maybe(2, "scale", numbers(2)).maybe(2, "rotation", fraction());
            return members().set("KHR_texture_transform", transform.object()).object();
        });
        return use.object();
    }

    std::string material() {
        const auto texture = [&] { return texture_use(); };
        Members pbr = members();
        pbr.maybe(2, "baseColorFactor", numbers(4, 0, 1.2F)).maybe(2, "roughnessFactor", fraction());
        pbr.maybe(3, "baseColorTexture", texture).maybe(4, "metallicRoughnessTexture", texture);
        Members extensions = members();
        extensions.maybe(6, "KHR_materials_unlit", [] { return "{}"; });
        extensions.maybe(6, "KHR_materials_transmission",
                         [&] { return members().set("transmissionFactor", number(0, 1)).object(); });
        extensions.maybe(6, "KHR_materials_pbrSpecularGlossiness", [&] {
            return members()
                .maybe(2, "specularFactor", numbers(3))
                .maybe(2, "specularGlossinessTexture", texture)
                .object();
        });
        Members result = members();
        result.set("pbrMetallicRoughness", pbr.object()).set("extensions", extensions.object());
        result.set("alphaMode", word({"OPAQUE", "MASK", "BLEND"})).maybe(2, "alphaCutoff", fraction());
        result.set("doubleSided", choices_.one_in(2)).maybe(3, "emissiveFactor", numbers(3, 0, 1));
        for (const char* map : {"normalTexture", "occlusionTexture", "emissiveTexture"}) result.maybe(4, map, texture);
        return result.list();
    }

    Members attributes(uint32_t vertices) {
        Members result = members();
        result.maybe(2, "NORMAL", floats(3, vertices)).maybe(4, "TANGENT", floats(4, vertices));
        result.maybe(4, "COLOR_0", floats(3 + choices_.below(2), vertices, 0));
        result.maybe(2, "TEXCOORD_0", floats(2, vertices)).maybe(5, "TEXCOORD_2", floats(2, vertices));
        return result;
    }

    std::string primitive() {
        const uint32_t vertices = 3 + choices_.below(4);
        Members base = attributes(vertices);
        base.set("POSITION", floats(3, vertices)());
        for (uint32_t set = choices_.below(3); set-- > 0;) {
            base.set(fmt::format("JOINTS_{}", set), integers(4, vertices, joints)());
            base.set(fmt::format("WEIGHTS_{}", set), floats(4, vertices, -1)());
        }
        const auto target = [&](size_t) {
            return attributes(vertices).maybe(2, "POSITION", floats(3, vertices)).object();
        };
        Members result = members();
        result.set("attributes", base.object()).set("targets", array_of(faulty() ? 3 : target_count_, target));
        result.maybe(2, "indices", integers(1, 1 + choices_.below(9), vertices));
        return result.maybe(2, "mode", index_into(7)).maybe(2, "material", index_into(each)).object();
    }

    std::string mesh() {
        Members result = members();
        result.set("primitives", array_of(1 + choices_.below(2), [&](size_t) { return primitive(); }));
        return result.maybe(2, "weights", numbers(choices_.below(4))).list();
    }

    std::string skin() {
        const size_t count = faulty() ? choices_.below(joints) : joints;
        return members().set("joints", nodes(count)).maybe(2, "inverseBindMatrices", floats(16, joints)).list();
    }

    std::string camera() {
        Members lens = members();
        lens.set("yfov", number(0, 3)).set("ymag", number()).maybe(2, "znear", fraction());
        lens.maybe(2, "zfar", [&] { return number(0, 50); });
        const char* type = choices_.among({"perspective", "orthographic"});
        return members().set("type", word({type})).set(type, lens.object()).list();
    }

    std::string light() {
        Members spot = members();
        spot.maybe(2, "innerConeAngle", fraction()).maybe(2, "outerConeAngle", fraction());
        Members result = members();
        result.set("type", word({"directional", "point", "spot"})).set("spot", spot.object());
        return result.maybe(2, "color", numbers(3))
            .maybe(2, "intensity", fraction())
            .maybe(2, "range", fraction())
            .object();
    }

    std::string node_extensions() {
        Members result = members();
        result.maybe(4, "KHR_lights_punctual", [&] { return members().set("light", index(each)).object(); });
        result.maybe(16, "KHR_node_visibility", [] { return R"({"visible":false})"; });
        result.maybe(16, "MSFT_lod", [&] { return members().set("ids", nodes(1 + choices_.below(2))).object(); });
        result.maybe(5, "EXT_mesh_gpu_instancing", [&] {
            const size_t count = choices_.below(4);
            Members copies = members();
            copies.maybe(2, "TRANSLATION", floats(3, count)).maybe(2, "ROTATION", floats(4, count));
            return members().set("attributes", copies.maybe(2, "SCALE", floats(3, count)).object()).object();
        });
        return result.object();
    }

    void add_nodes() {
        std::vector<std::vector<size_t>> children(node_count_);
        for (size_t node = 0; node < node_count_; ++node) {
            if (node > 0 && !choices_.one_in(3)) children[choices_.below(node)].push_back(node);
            if (faulty()) choices_.element(children).push_back(node);
        }
        for (const std::vector<size_t>& own : children) {
            Members node = members();
            node.set("children", fmt::format("[{}]", fmt::join(own, ","))).set("extensions", node_extensions());
            node.maybe(2, "translation", numbers(3)).maybe(2, "rotation", numbers(4)).maybe(3, "scale", numbers(3));
            node.maybe(6, "matrix", numbers(16)).maybe(4, "weights", numbers(target_count_));
            if (!choices_.one_in(3)) node.set("mesh", index(each));
            file_.add("nodes", node.maybe(3, "skin", index_into(each)).maybe(3, "camera", index_into(each)).list());
        }
    }

    std::string sampler(std::string_view path) {
        std::vector<float> times(1 + choices_.below(3));
        float time = -0.5F;
        for (float& next : times) next = time += choices_.real(0, 1);
        const std::string interpolation = word({"LINEAR", "STEP", "CUBICSPLINE"});
        const size_t values = times.size() * (interpolation == R"("CUBICSPLINE")" ? 3 : 1);
        Members result = members();
        result.set("interpolation", interpolation).set("input", accessor(bytes_of(times), 5126, 1, times.size()));
        const auto output =
            path == "weights" ? floats(1, values * target_count_) : floats(path == "rotation" ? 4 : 3, values);
        return result.set("output", output()).object();
    }

    std::string clip() {
        std::vector<const char*> paths(choices_.below(4));
        for (const char*& path : paths) path = choices_.among({"translation", "rotation", "scale", "weights"});
        const auto channel = [&](size_t i) {
            const std::string target = members().set("node", index(node_count_)).set("path", word({paths[i]})).object();
            return members().set("sampler", size(i)).set("target", target).object();
        };
        Members result = members();
        result.set("samplers", array_of(paths.size(), [&](size_t i) { return sampler(paths[i]); }));
        return result.set("channels", array_of(paths.size(), channel)).list();
    }

    Choices& choices_;
    GlbFile file_;
    size_t node_count_ = 1 + choices_.below(7);
    size_t target_count_ = choices_.below(3);
};

void check_nodes(const scene::Model& model) {
    for (size_t i = 0; i < model.nodes.size(); ++i) {
        const scene::Node& node = model.nodes[i];
        require(!node.parent || *node.parent < i, "a parent comes first");
        if (!node.mesh) continue;
        const scene::Mesh& mesh = model.meshes.at(*node.mesh);
        require(node.weights.size() == mesh.target_names.size(), "each target has a weight");
        for (const scene::Primitive& primitive : mesh.primitives) {
            check_primitive(primitive);
            require(primitive.targets.empty() || primitive.targets.size() == node.weights.size(), "the targets fit");
        }
    }
}

std::optional<scene::Camera> choose_camera(Choices& choices, const scene::Figure& figure) {
    scene::CameraChoice choice{.orthographic = choices.one_in(4)};
    if (choices.one_in(4)) choice.index = choices.below(2);
    try {
        const scene::Camera camera = scene::frame(figure, choice, 1, {.turntable = choices.one_in(4)});
        const glm::dmat3 axes = camera.axes();
        require(scene::is_finite(camera.position) && scene::is_finite(axes[0] + axes[1] + axes[2]),
                "the camera is finite");
        return camera;
    } catch (const Error&) {
        return std::nullopt;
    }
}

}  // namespace

bool run_case(Choices& choices) {
    // These come first, so that a short input varies them too.
    const std::vector<uint8_t> view_bytes = choices.bytes(24);
    Choices view(view_bytes);
    std::optional<scene::Model> model = SceneWriter(choices).import();
    if (!model) return false;
    check_nodes(*model);

    static const Device device({.threads = 1});
    static const scene::Environment studio = scene::make_studio(device);
    scene::Figure figure(device, std::move(*model));
    for (const scene::Clip& clip : figure.model().clips) {
        figure.set_pose(scene::pose_at(figure.model(), clip, clip.duration * view.byte() / 200));
    }
    const std::optional<scene::Camera> camera = choose_camera(view, figure);
    if (!camera) return false;

    using enum scene::Shading;
    const scene::Look look{.shading = view.among({Pbr, Pbr, Unlit, Normals, Wireframe}),
                           .transparent = view.one_in(4),
                           .shadows = view.rarely(),
                           .samples = view.among({1U, 4U})};
    scene::Renderer renderer(std::move(figure), studio);
    renderer.render({12, 12}, *camera, look);
    if (view.one_in(4)) renderer.render_surfaces({12, 12}, *camera, look);
    return true;
}

}  // namespace tessera::fuzz

#include "scene/import/gltf/textures.hpp"

#include <tessera/simd/scalar_math.hpp>

#include "scene/import/gltf/uri.hpp"
#include "scene/import/in_parallel.hpp"
#include "scene/import/memory.hpp"

namespace tessera::scene::gltf {
namespace {

/// OpenGL's codes.
enum SamplerCode : size_t {
    Nearest = 9728,
    Linear = 9729,
    NearestMipmapNearest = 9984,
    LinearMipmapNearest = 9985,
    NearestMipmapLinear = 9986,
    Repeat = 10497,
    ClampToEdge = 33071,
    MirroredRepeat = 33648,
};

/// Scales, then turns counter-clockwise as seen in the image (where V runs down), then shifts.
glm::mat3 uv_transform_of(const Json& transform) {
    const glm::dvec2 scale = transform["scale"].vector(glm::dvec2(1));
    const auto rotation = float(transform["rotation"].number(0));
    const double cosine = exact::cos(rotation);
    const double sine = exact::sin(rotation);
    return {glm::dvec3(cosine, -sine, 0) * scale.x, glm::dvec3(sine, cosine, 0) * scale.y,
            glm::dvec3(transform["offset"].vector(glm::dvec2(0)), 1)};
}

AddressMode address_mode_of(const Json& wrap) {
    if (wrap.whole(Repeat) == ClampToEdge) return AddressMode::ClampToEdge;
    return wrap.whole(Repeat) == MirroredRepeat ? AddressMode::MirrorRepeat : AddressMode::Repeat;
}

/// Some programs write 0 or -1 for a filter that is not set.
bool is_any_of(const Json& filter, auto... codes) { return ((filter.number(0) == double(codes)) || ...); }

SamplerState sampler_state_of(const Json& sampler) {
    SamplerState state = repeating_trilinear;
    state.address_u = address_mode_of(sampler["wrapS"]);
    state.address_v = address_mode_of(sampler["wrapT"]);
    if (is_any_of(sampler["magFilter"], Nearest)) state.mag_filter = Filter::Nearest;

    const Json filter = sampler["minFilter"];
    if (is_any_of(filter, Nearest, NearestMipmapNearest, NearestMipmapLinear)) state.min_filter = Filter::Nearest;
    if (is_any_of(filter, Nearest, Linear, NearestMipmapNearest, LinearMipmapNearest)) {
        state.mipmap_filter = Filter::Nearest;
    }
    // Vulkan's recipe for no mip levels: it rounds to level 0, and still tells minification from magnification.
    if (is_any_of(filter, Nearest, Linear)) state.lod_max = 0.25F;
    return state;
}

}  // namespace

std::optional<TextureUse> TextureImporter::use(const Json& info, uint32_t channel) {
    if (!info) return std::nullopt;
    const size_t index = document_.textures.index(info["index"]);
    const Json& texture = document_.textures[index];
    const Json webp = texture.extension("EXT_texture_webp")["source"];
    if (!webp && !texture["source"]) {
        imported_.warn(fmt::format("texture {} is not drawn: it has no image in a supported format", index));
        return std::nullopt;
    }
    const Json transform = info.extension("KHR_texture_transform");
    const size_t uv_set = transform["texCoord"].whole(info["texCoord"].whole(0));
    if (uv_set >= most_attribute_sets) fail("it uses UV set {}, and the limit is {}", uv_set, most_attribute_sets - 1);
    TextureUse use{.image = use_image(document_.images.index(webp ? webp : texture["source"])),
                   .uv_set = uint32_t(uv_set),
                   .uv_transform = uv_transform_of(transform),
                   .channel = channel};
    if (const Json sampler = texture["sampler"]) {
        use.sampler = document_.samplers.read(document_.samplers.index(sampler), sampler_state_of);
    }
    return use;
}

uint32_t TextureImporter::use_image(size_t index) {
    if (in_model_[index]) return *in_model_[index];
    const Json& source = document_.images[index];
    Pending pending = locate(source);
    std::vector<ModelImage>& images = imported_.model.images;
    const auto next = uint32_t(images.size());
    in_model_[index] = pending.place.empty() ? next : by_place_.try_emplace(pending.place, next).first->second;
    if (in_model_[index] == next) {
        if (!pending.file) document_.allowance.claim(pending.bytes.size());
        images.push_back({.name = describe("image", index, source)});
        pending_.push_back(std::move(pending));
    }
    return *in_model_[index];
}

TextureImporter::Pending TextureImporter::locate(const Json& image) const {
    try {
        if (image["bufferView"]) {
            const size_t view = document_.views.index(image["bufferView"]);
            return {.place = std::to_string(view), .bytes = document_.view(view)};
        }
        const std::string_view uri = image["uri"].text();
        if (uri.empty()) fail("it has neither a URI nor a buffer view");
        if (is_data_uri(uri)) return {.data_uri = uri};
        const std::filesystem::path path = find_uri(document_.folder, uri);
        const MappedFile file(path);
        return {.place = path, .bytes = file.bytes(), .file = file};
    } catch (const Error& error) {
        return {.failure = error.what()};
    }
}

void TextureImporter::finish() {
    std::vector<ModelImage>& images = imported_.model.images;
    size_t bytes = 0;
    for (const Pending& pending : pending_) bytes += pending.bytes.size() + pending.data_uri.size();
    parallel_for_if_large(pending_.size(), bytes, document_.threads, [&](size_t i) {
        Pending& pending = pending_[i];
        if (!pending.failure.empty()) return;
        try {
            images[i].content = pending.data_uri.empty() ? copy_of(pending.bytes) : decode_data_uri(pending.data_uri);
        } catch (const Error& error) {
            pending.failure = error.what();
        }
        pending.file.reset();
    });
    for (size_t i = 0; i < pending_.size(); ++i) {
        if (pending_[i].failure.empty()) continue;
        imported_.warn(fmt::format("{} is not drawn: {}", images[i].name, pending_[i].failure));
    }
}

}  // namespace tessera::scene::gltf

#include "pipeline/api/objects/texture.hpp"

namespace tessera {

namespace detail {

namespace {

/// How many levels or layers the view has.
uint32_t count_from(const ViewObject& view, std::string_view what, uint32_t first, uint32_t count, uint32_t total) {
    static_assert(all_levels == all_layers);
    if (first >= total) {
        refuse("{}: base_{} is {}, but the texture has {}; they count from 0", view, what, first, total);
    }
    if (count == all_levels) return total - first;
    if (count == 0 || count > total - first) {
        refuse("{}: {}_count is {}, but from base_{} {} it can be 1 to {}; leave it out to take all", view, what, count,
               what, first, total - first);
    }
    return count;
}

/// As in WebGPU, a view whose dimension fixes its number of layers takes that many by default.
uint32_t requested_layers(const TextureViewDescriptor& descriptor) {
    if (descriptor.array_layer_count != all_layers) return descriptor.array_layer_count;
    if (descriptor.dimension == ViewDimension::D2) return 1;
    return descriptor.dimension == ViewDimension::Cube ? 6 : all_layers;
}

ViewDimension natural_dimension(TextureDimension dimension, uint32_t layers) {
    if (dimension == TextureDimension::D1) return ViewDimension::D1;
    if (dimension == TextureDimension::D3) return ViewDimension::D3;
    return layers == 1 ? ViewDimension::D2 : ViewDimension::D2Array;
}

TextureDimension texture_dimension_for(ViewDimension dimension) {
    if (dimension == ViewDimension::D1) return TextureDimension::D1;
    return dimension == ViewDimension::D3 ? TextureDimension::D3 : TextureDimension::D2;
}

void check_dimension(const ViewObject& view) {
    using enum ViewDimension;
    const executor::ImageLayout& layout = view.texture.layout();
    const uint32_t layers = view.range.layers;
    check_enum(view, "dimension", view.dimension, D3);
    if (texture_dimension_for(view.dimension) != view.texture.dimension) {
        refuse("{}: dimension is {}, but the texture is {}D; leave it out to take the texture's", view, view.dimension,
               int(view.texture.dimension) + 1);
    }
    if (layout.samples > 1 && view.dimension != D2) {
        refuse("{}: dimension is {}, but a multisampled view must be D2; leave it out", view, view.dimension);
    }
    if (view.dimension == D2 && layers != 1) {
        refuse("{}: it has {} layers, but a D2 view has 1; use D2Array for more", view, layers);
    }
    if (view.dimension != Cube && view.dimension != CubeArray) return;
    if (view.dimension == Cube ? layers != 6 : layers % 6 != 0) {
        refuse("{}: it has {} layers, but a Cube has 6 and a CubeArray a multiple of 6; each face is a layer", view,
               layers);
    }
    if (layout.width != layout.height) {
        refuse("{}: its faces are {}x{}, but a cube's are square; make the sides equal", view, layout.width,
               layout.height);
    }
}

}  // namespace

ViewObject::ViewObject(TextureObject& its_texture, const TextureViewDescriptor& descriptor)
    : Object(noun, its_texture.device, descriptor.label),
      texture(its_texture),
      format(descriptor.format.value_or(its_texture.layout().format)),
      swizzle(descriptor.swizzle) {
    const executor::ImageLayout& layout = texture.layout();
    if (format != layout.format && format != srgb_twin(layout.format)) {
        refuse("{}: format is {}, but the texture's is {}; a view can only switch sRGB on or off", *this, format,
               layout.format);
    }
    texture.check_aspect(descriptor.aspect, *this);
    for (const Component component : swizzle) check_enum(*this, "a component of swizzle", component, Component::One);
    range.aspect = descriptor.aspect;
    range.first_level = descriptor.base_mip_level;
    range.levels = count_from(*this, "mip_level", range.first_level, descriptor.mip_level_count, layout.levels);
    range.first_layer = descriptor.base_array_layer;
    range.layers = count_from(*this, "array_layer", range.first_layer, requested_layers(descriptor),
                              layout.volume ? 1 : layout.layers);
    dimension = descriptor.dimension.value_or(natural_dimension(texture.dimension, range.layers));
    check_dimension(*this);
    if (layout.volume) range.layers = layout.layers_at(range.first_level);
}

std::string ViewObject::name() const {
    if (this == &texture.whole) return texture.name();
    return message("{} of {}", labelled("view", label), texture);
}

Subresources ViewObject::readable_range() const {
    Subresources readable = range;
    if (format_info(format).stencil && range.aspect == Aspect::All) readable.aspect = Aspect::Depth;
    return readable;
}

Extent ViewObject::size() const {
    const Extent level = texture.size(range.first_level);
    return {level.width, level.height, range.layers};
}

}  // namespace detail

using detail::Access;

TextureView Texture::create_view(const TextureViewDescriptor& descriptor) const {
    auto view = std::make_shared<detail::ViewObject>(detail::object_of(*this, "Texture::create_view"), descriptor);
    view->owner = Access::pointer(*this);
    return Access::wrap<TextureView>(std::move(view));
}

TextureView::TextureView(const Texture& texture) {
    if (const auto& object = Access::pointer(texture)) {
        Access::assign(*this, std::shared_ptr<detail::ViewObject>(object, &object->whole));
    }
}

Texture TextureView::texture() const {
    detail::TextureObject& texture = detail::object_of(*this, "TextureView::texture").texture;
    return Access::wrap<Texture>(std::shared_ptr<detail::TextureObject>(Access::pointer(*this), &texture));
}
Format TextureView::format() const { return detail::object_of(*this, "TextureView::format").format; }
Extent TextureView::size() const { return detail::object_of(*this, "TextureView::size").size(); }

}  // namespace tessera

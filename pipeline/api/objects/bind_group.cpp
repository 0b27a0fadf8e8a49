#include "pipeline/api/objects/bind_group.hpp"

namespace tessera::detail {

namespace {

struct EntryOf {
    const Object& group;
    BindingPlace place;

    [[nodiscard]] std::string name() const { return message("{} of {}", place, group); }
};

void bind_buffer(BoundResource& bound, const BufferSlice& slice, const EntryOf& entry) {
    const BufferRange range = range_of(slice, entry.group.device, entry);
    if ((unsigned(range.buffer->usage) & unsigned(BufferUsage::Uniform | BufferUsage::Storage)) == 0) {
        refuse("{}: {} has usage {}, but needs Uniform or Storage; add one when creating it", entry, *range.buffer,
               range.buffer->usage);
    }
    bound.buffer = Access::pointer(slice.buffer);
    bound.binding = {range.bytes.data(), range.bytes.size()};
    bound.open_ended = slice.size == whole_size;
    bound.largest_offset = range.buffer->bytes().size() - slice.offset - (bound.open_ended ? 0 : slice.size);
}

void bind_view(BoundResource& bound, const TextureView& handle, const EntryOf& entry,
               const executor::Kernels& kernels) {
    const ViewObject& view = object_of(handle, entry.group.device, entry);
    bound.view = Access::pointer(handle);
    bound.image = std::make_unique<SampledImage>(
        view.texture.image.sampled(view.readable_range(), view.format, view.dimension, kernels, view.swizzle));
    bound.binding = {bound.image.get(), sizeof(SampledImage)};
}

void bind_sampler(BoundResource& bound, const Sampler& handle, const EntryOf& entry) {
    bound.binding = {&object_of(handle, entry.group.device, entry).state, sizeof(SamplerState)};
    bound.sampler = Access::pointer(handle);
}

void check_combination(const ViewObject& view, const SamplerObject& sampler, const EntryOf& entry) {
    if (sampler.state.unnormalized_coordinates && view.dimension > ViewDimension::D2Array) {
        refuse("{}: {} has unnormalized_coordinates, but {} is {}; they apply to D1, D2 and D2Array views", entry,
               sampler, view, view.dimension);
    }
}

BoundResource bind_entry(const Object& group, const BindGroupEntry& given, const executor::Kernels& kernels) {
    const EntryOf entry{group, {given.binding, given.element}};
    BoundResource bound;
    bound.place = entry.place;
    if (const auto* slice = std::get_if<BufferSlice>(&given.resource)) bind_buffer(bound, *slice, entry);
    if (const auto* view = std::get_if<TextureView>(&given.resource)) bind_view(bound, *view, entry, kernels);
    if (const auto* sampler = std::get_if<Sampler>(&given.resource)) bind_sampler(bound, *sampler, entry);
    if (const auto* both = std::get_if<CombinedTexture>(&given.resource)) {
        bind_view(bound, both->view, entry, kernels);
        bound.combined_sampler = std::make_unique<BoundResource>();
        bind_sampler(*bound.combined_sampler, both->sampler, entry);
        check_combination(*bound.view, *bound.combined_sampler->sampler, entry);
    }
    if (given.dynamic_offset) {
        if (!bound.buffer) {
            refuse("{}: dynamic_offset is set for {}, but only buffers have one; leave it out", entry, bound);
        }
        bound.dynamic_index = 0;
    }
    return bound;
}

}  // namespace

std::string BindingPlace::name() const {
    return element == 0 ? message("binding {}", number) : message("element {} of binding {}", element, number);
}

std::string BoundResource::name() const {
    if (buffer) return buffer->name();
    return view ? view->name() : sampler->name();
}

BindGroupObject::BindGroupObject(Id its_device, const BindGroupDescriptor& descriptor, const executor::Kernels& kernels)
    : Object(noun, its_device, descriptor.label) {
    entries.reserve(descriptor.entries.size());
    for (const BindGroupEntry& entry : descriptor.entries) entries.push_back(bind_entry(*this, entry, kernels));
    std::ranges::sort(entries, {}, &BoundResource::key);
    if (const auto twice = std::ranges::adjacent_find(entries, {}, &BoundResource::key); twice != entries.end()) {
        refuse("{}: {} appears twice; give each entry its own number, or `element` in an array", *this, twice->place);
    }
    for (BoundResource& entry : entries) {
        if (entry.dynamic_index < 0) continue;
        entry.dynamic_index = int(dynamic_entries.size());
        dynamic_entries.push_back(&entry);
    }
}

}  // namespace tessera::detail

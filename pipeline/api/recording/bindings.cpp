#include "pipeline/api/recording/bindings.hpp"

#include <cstring>

namespace tessera::detail {

namespace {

/// What a shader asks of one binding, as the subject of a message.
struct Request {
    const DrawOf& draw;
    const Object& pipeline;
    const ShaderResource& resource;
    const BindGroupObject* group;

    [[nodiscard]] BindingPlace place() const { return {resource.binding, resource.element}; }
    [[nodiscard]] std::string name() const {
        return message("{}: {} {} {} of group {}{}", draw, pipeline,
                       resource.kind == ResourceKind::WritableTexture ? "writes" : "reads", place(), resource.group,
                       group == nullptr ? "" : message(" ({})", *group));
    }
};

void require_kind(const Request& request, const BoundResource& entry, bool holds_it, std::string_view wanted) {
    if (!holds_it) refuse("{} as {}, but that is {}; check the binding numbers", request, wanted, entry);
}

void check_buffer(const Request& request, const BoundResource& entry) {
    require_kind(request, entry, entry.buffer != nullptr, "a buffer");
    const bool uniform = request.resource.kind == ResourceKind::UniformBuffer;
    entry.buffer->require_usage(uniform ? BufferUsage::Uniform : BufferUsage::Storage, request);
}

void check_texture(const Request& request, const BoundResource& entry) {
    require_kind(request, entry, entry.view != nullptr, "a texture");
    const ShaderResource& wanted = request.resource;
    const SampledImage& image = *entry.image;
    if (image.dimension != wanted.dimension) {
        refuse("{} as {}, but {} is {}; bind a view made with that `dimension`", request, wanted.dimension, entry,
               image.dimension);
    }
    const ScalarType type = format_info(executor::aspect_format(image.format, image.aspect)).scalar_type();
    if (type != wanted.type) {
        refuse("{} as {}, but {} is {}, which gives {}; change the texture parameter's type", request, wanted.type,
               entry, entry.view->format, type);
    }
    if ((image.samples > 1) != wanted.multisampled) {
        refuse("{} as {}multisampled, but the sample_count of {} is {}; only TextureMultisampled reads several samples",
               request, wanted.multisampled ? "" : "not ", entry, image.samples);
    }
}

void check_writable_texture(const Request& request, const BoundResource& entry) {
    check_texture(request, entry);
    const Format format = entry.view->format;
    if (format_info(format).depth) {
        refuse("{}, but {} is {}; shaders can write only colour formats, such as R32Float", request, entry, format);
    }
    if (format_info(format).compressed()) {
        refuse("{}, but {} is {}, which is compressed; write its blocks to a buffer and copy them", request, entry,
               format);
    }
    if (entry.view->swizzle != identity_swizzle) {
        refuse("{}, but {} has a swizzle; write through a view without one", request, entry);
    }
    if (request.resource.atomic && format != Format::R32Uint && format != Format::R32Sint) {
        refuse("{} with atomics, but {} is {}; atomics need R32Uint or R32Sint", request, entry, format);
    }
}

void check_sampler(const Request& request, const BoundResource& entry) {
    if (entry.view) {
        refuse(
            "{} as a sampler, but that is {}; check the binding numbers, or bind a CombinedTexture for a GLSL sampler",
            request, entry);
    }
    require_kind(request, entry, entry.sampler != nullptr, "a sampler");
    const std::optional<Compare>& compare = entry.sampler->state.compare;
    if (request.resource.kind == ResourceKind::ComparisonSampler && !compare) {
        refuse("{} as a ComparisonSampler, but {} does not compare; set its `compare`", request, entry);
    }
    if (request.resource.kind == ResourceKind::Sampler && compare) {
        refuse("{} as a TextureSampler, but {} compares by {}; take a ComparisonSampler", request, entry, *compare);
    }
}

const BoundResource& find_entry(const Request& request) {
    if (request.group == nullptr) {
        refuse("{}, but that group is not set; call set_bind_group({}, ...)", request, request.resource.group);
    }
    const BoundResource* entry = request.group->find(request.place(), request.resource.kind < ResourceKind::Texture);
    if (entry == nullptr) refuse("{}, but the group has no such binding; add it to the group's entries", request);
    switch (request.resource.kind) {
        case ResourceKind::Texture: check_texture(request, *entry); break;
        case ResourceKind::WritableTexture: check_writable_texture(request, *entry); break;
        case ResourceKind::Sampler:
        case ResourceKind::ComparisonSampler:
            if (entry->combined_sampler) entry = entry->combined_sampler.get();
            check_sampler(request, *entry);
            break;
        default: check_buffer(request, *entry);
    }
    return *entry;
}

[[noreturn]] void refuse_range(const Request& request, const BoundResource* entry, const Binding& binding) {
    const ShaderResource& wanted = request.resource;
    if (entry == nullptr) {
        refuse("{}: {} reads {} bytes of push constants, but {} are set; pass set_push_constants() the shader's type",
               request.draw, request.pipeline, wanted.min_size, binding.size);
    }
    if (binding.size < wanted.min_size || !entry->buffer) {
        refuse("{} as {} bytes, but {} are bound of {}; bind a range as large as the shader's type", request,
               wanted.min_size, binding.size, *entry);
    }
    refuse("{} at offset {} of {}, but its type needs a multiple of {}; pad what comes before it", request,
           static_cast<const std::byte*>(binding.data) - entry->buffer->bytes().data(), *entry, wanted.alignment);
}

}  // namespace

void Bindings::set_group(uint32_t index, const BindGroupObject& group, std::span<const uint32_t> offsets,
                         const Call& call) {
    if (index >= limits::bind_groups) {
        refuse("{}: index is {}, but the limit is {} groups; they count from 0", call, index, limits::bind_groups);
    }
    if (offsets.size() != group.dynamic_entries.size()) {
        refuse(
            "{}: {} dynamic offsets are given, but {} has {} dynamic entries; give one for each, in order of binding",
            call, offsets.size(), group, group.dynamic_entries.size());
    }
    for (size_t i = 0; i < offsets.size(); ++i) {
        if (const BoundResource& entry = *group.dynamic_entries[i]; offsets[i] > entry.largest_offset) {
            refuse(
                "{}: dynamic offset {} takes {} of {} past the end of {}, where the limit is {}; offsets count bytes",
                call, offsets[i], entry.place, group, entry, entry.largest_offset);
        }
    }
    Slot& slot = slots_[index];
    if (slot.group != &group) {
        slot.offsets.resize(offsets.size());
        slot.group = &group;
        unmatched_ |= 1U << index;
        changed_ |= 1U << index;
    }
    for (size_t i = 0; i < offsets.size(); ++i) {
        if (std::exchange(slot.offsets[i], offsets[i]) != offsets[i]) changed_ |= 1U << index;
    }
}

void Bindings::set_push_constants(std::span<const std::byte> bytes, const Call& call) {
    if (bytes.size() > limits::push_constant_bytes) {
        refuse("{}: the data takes {} bytes, but the limit is {}; use upload() and a Uniform", call, bytes.size(),
               limits::push_constant_bytes);
    }
    push_constants_ = {arena_.allocate(bytes.size(), executor::Memory::alignment), bytes.size()};
    std::copy_n(bytes.data(), bytes.size(), static_cast<std::byte*>(push_constants_.data));
    changed_ |= push_constant_bit;
}

void Bindings::match(const Object& pipeline, const StageResources& stage, const DrawOf& subject, Entries& entries) {
    entries.clear();
    for (const ShaderResource& resource : stage.list) {
        const bool pushed = resource.kind == ResourceKind::PushConstants;
        entries.push_back(pushed ? nullptr : &find_entry({subject, pipeline, resource, slots_[resource.group].group}));
        if (resource.kind == ResourceKind::Texture) textures_.accept_sampling(*entries.back()->view, subject);
        if (resource.kind == ResourceKind::WritableTexture) textures_.accept_writing(*entries.back()->view, subject);
    }
}

Binding Bindings::binding_of(const ShaderResource& resource, const BoundResource& entry) const {
    if (entry.dynamic_index < 0) return entry.binding;
    const uint32_t offset = slots_[resource.group].offsets[entry.dynamic_index];
    return {static_cast<std::byte*>(entry.binding.data) + offset, entry.binding.size - (entry.open_ended ? offset : 0)};
}

const Binding* Bindings::build_table(const Object& pipeline, const StageResources& stage, const DrawOf& subject,
                                     const Entries& entries) {
    auto* table = arena_.allocate<Binding>(entries.size());
    for (size_t i = 0; i < entries.size(); ++i) {
        const ShaderResource& resource = stage.list[i];
        const Binding binding = entries[i] == nullptr ? push_constants_ : binding_of(resource, *entries[i]);
        const bool aligned = (reinterpret_cast<uintptr_t>(binding.data) & (resource.alignment - 1)) == 0;
        if (binding.size < resource.min_size || !aligned) {
            refuse_range({subject, pipeline, resource, slots_[resource.group].group}, entries[i], binding);
        }
        table[i].data = binding.data;
        table[i].size = binding.size;
    }
    return table;
}

void Bindings::update_changed(const PipelineObject& pipeline, const DrawOf& subject, executor::Draw& draw) {
    for (size_t stage = 0; stage < stage_count; ++stage) {
        const StageResources& own = pipeline.stages[stage];
        if ((own.groups & unmatched_) != 0) match(pipeline, own, subject, entries_[stage]);
        if ((own.groups & changed_) != 0) draw.bindings[stage] = build_table(pipeline, own, subject, entries_[stage]);
    }
    unmatched_ = changed_ = 0;
}

void Bindings::update(const ComputePipelineObject& pipeline, const DrawOf& subject, const Binding*& table) {
    const StageResources& own = pipeline.resources;
    if ((own.groups & unmatched_) != 0) match(pipeline, own, subject, entries_[0]);
    if ((own.groups & changed_) != 0) table = build_table(pipeline, own, subject, entries_[0]);
    unmatched_ = changed_ = 0;
}

}  // namespace tessera::detail

#include <algorithm>
#include <charconv>
#include <cstring>
#include <tessera/uniforms.hpp>

#include "pipeline/spirv/refusal.hpp"

namespace tessera {

namespace {

using detail::quote;
using detail::refuse;

/// What glslang calls the block into which it gathers loose uniforms.
constexpr std::string_view loose_block = "gl_DefaultUniformBlock";

bool is_sampler(ResourceKind kind) { return kind == ResourceKind::Sampler || kind == ResourceKind::ComparisonSampler; }

/// Kinds that are set by the same call are of one family, which one of them stands for.
ResourceKind family_of(ResourceKind kind) {
    using enum ResourceKind;
    if (kind == StorageBuffer || kind == WritableStorageBuffer) return UniformBuffer;
    return kind == WritableTexture ? Texture : is_sampler(kind) ? Sampler : kind;
}

std::string_view family_name(ResourceKind family) {
    return family == ResourceKind::Texture ? "texture" : family == ResourceKind::Sampler ? "sampler" : "block";
}

struct Subscripted {
    std::string array;
    uint32_t element;
};

/// Takes the last subscript out of a name such as "weights[2]" or "lights[2].map".
std::optional<Subscripted> split_subscript(std::string_view name) {
    const size_t open = name.rfind('[');
    if (open == std::string_view::npos) return std::nullopt;
    uint32_t element = 0;
    const auto [end, error] = std::from_chars(name.data() + open + 1, name.data() + name.size(), element);
    const std::string_view rest = name.substr(end - name.data());
    if (error != std::errc() || !rest.starts_with(']')) return std::nullopt;
    return Subscripted{std::string(name.substr(0, open)).append(rest.substr(1)), element};
}

/// The indices below `count` that have the name as it stands or, failing that, without its subscript.
template <class Match>
Match find_named(std::string_view name, size_t count, auto has_name) {
    Match match;
    const auto collect = [&](std::string_view wanted) {
        for (size_t index = 0; index < count; ++index) {
            if (has_name(index, wanted)) match.indices.push_back(index);
        }
    };
    collect(name);
    if (const auto subscripted = split_subscript(name); subscripted && match.indices.empty()) {
        collect(subscripted->array);
        match.element = subscripted->element;
    }
    return match;
}

void write_value(std::vector<uint8_t>& bytes, const NamedUniform& uniform, uint32_t first_element,
                 std::span<const uint32_t> words) {
    for (size_t index = 0; index < words.size(); ++index) {
        const size_t row = index % uniform.rows, column = index / uniform.rows % uniform.columns;
        const size_t element = first_element + index / uniform.rows / uniform.columns;
        const size_t offset = uniform.offset + element * uniform.element_stride + column * uniform.column_stride +
                              row * uniform.row_stride;
        std::memcpy(&bytes[offset], &words[index], sizeof(uint32_t));
    }
}

}  // namespace

Uniforms::Uniforms(Device device, const Program& program) : device_(std::move(device)) {
    for (const CompiledShader* shader : {&program.vertex, &program.control, &program.evaluation, &program.geometry,
                                         &program.fragment, &program.compute}) {
        add_stage(*shader);
    }
}

void Uniforms::add_stage(const CompiledShader& shader) {
    std::vector<uint32_t> slot_indices;
    for (const NamedResource& named : shader.names.resources) {
        const bool pushed = named.kind == ResourceKind::PushConstants;
        const auto shares_place = [&](const auto& other) {
            return pushed == (other.kind == ResourceKind::PushConstants) && other.group == named.group &&
                   other.binding == named.binding;
        };
        const auto is_same = [&](const auto& other) {
            return shares_place(other) && family_of(other.kind) == family_of(named.kind);
        };
        auto slot = std::ranges::find_if(slots_, is_same, &Slot::named);
        if (slot == slots_.end()) slot = slots_.insert(slot, {named});
        slot->names.push_back(named.name);
        slot->named.elements = std::max(slot->named.elements, named.elements);
        slot_indices.push_back(uint32_t(slot - slots_.begin()));

        slot->used |= std::ranges::any_of(shader.resources, is_same);
        slot->takes_sampler |= named.kind == ResourceKind::Texture &&
                               std::ranges::any_of(shader.resources, [&](const ShaderResource& other) {
                                   return shares_place(other) && is_sampler(other.kind);
                               });
        slot->has_values = pushed || named.name == loose_block;
        if (pushed || (named.kind == ResourceKind::UniformBuffer && named.elements == 1)) {
            slot->bytes.resize(std::max<size_t>(slot->bytes.size(), named.bytes));
        }
    }
    for (NamedUniform uniform : shader.names.uniforms) {
        uniform.block = slot_indices[uniform.block];
        if (!slots_[uniform.block].bytes.empty()) values_.push_back(std::move(uniform));
    }
}

Uniforms::Match Uniforms::find_values(std::string_view name) const {
    const auto block_of = [&](size_t index) -> const std::string& { return slots_[values_[index].block].named.name; };
    auto match = find_named<Match>(name, values_.size(), [&](size_t index, std::string_view wanted) {
        const std::string &block = block_of(index), &member = values_[index].name;
        return wanted == member || (wanted.starts_with(block) && wanted.substr(block.size()) == "." + member);
    });
    // A loose uniform has no other name, so it goes before the members of blocks.
    const auto is_member = [&](size_t index) { return block_of(index) != loose_block; };
    if (!std::ranges::all_of(match.indices, is_member)) std::erase_if(match.indices, is_member);
    return match;
}

Uniforms::Match Uniforms::find_slots(std::string_view name) const {
    return find_named<Match>(name, slots_.size(), [&](size_t index, std::string_view wanted) {
        return std::ranges::count(slots_[index].names, wanted) > 0;
    });
}

bool Uniforms::has(std::string_view name) const {
    return !find_values(name).indices.empty() || !find_slots(name).indices.empty();
}

void Uniforms::check_value(std::string_view name, const Match& match, const detail::UniformValue& value) const {
    const std::string& first_block = slots_[values_[match.indices[0]].block].named.name;
    for (const size_t index : match.indices) {
        const NamedUniform& uniform = values_[index];
        const Slot& block = slots_[uniform.block];
        if (block.named.name != first_block) {
            refuse("uniform {}: blocks {} and {} both have it; put the block's name and a full stop before it",
                   quote(name), quote(first_block), quote(block.named.name));
        }
        if (!block.entries.empty()) {
            refuse("uniform {}: its block {} has a buffer; write to that", quote(name), quote(block.named.name));
        }
        if (value.type != uniform.type || value.rows != uniform.rows || value.columns != uniform.columns) {
            refuse("uniform {}: it takes {}, but the value is {}", quote(name),
                   spirv::type_name(uniform.type, uniform.rows, uniform.columns),
                   spirv::type_name(value.type, value.rows, value.columns));
        }
        const size_t end = match.element + value.words.size() / value.rows / value.columns;
        if (end > uniform.elements) {
            refuse("uniform {}: the value reaches element {}, but they end at {}", quote(name), end - 1,
                   uniform.elements - 1);
        }
    }
}

void Uniforms::set_value(std::string_view name, const detail::UniformValue& value) {
    const Match match = find_values(name);
    if (match.indices.empty()) {
        std::vector<std::string> names(values_.size());
        std::ranges::transform(values_, names.begin(), &NamedUniform::name);
        refuse("the program has no uniform value {}; it has {}", quote(name), spirv::list_names(names));
    }
    if (value.words.empty()) return;
    check_value(name, match, value);
    for (const size_t index : match.indices) {
        Slot& block = slots_[values_[index].block];
        write_value(block.bytes, values_[index], match.element, value.words);
        block.has_values = true;
    }
}

void Uniforms::set_resource(std::string_view name, ResourceKind kind, BindGroupEntry entry) {
    Match match = find_slots(name);
    std::erase_if(match.indices, [&](size_t index) { return family_of(slots_[index].named.kind) != kind; });
    if (match.indices.empty()) {
        std::vector<std::string> names;
        for (const Slot& slot : slots_) {
            if (family_of(slot.named.kind) == kind && slot.named.name != loose_block) {
                names.insert(names.end(), slot.names.begin(), slot.names.end());
            }
        }
        refuse("the program has no {} {}; it has {}", family_name(kind), quote(name), spirv::list_names(names));
    }
    for (const size_t index : match.indices) {
        const Slot& slot = slots_[index];
        if (match.element >= slot.named.elements) {
            refuse("{} {}: its elements end at {}", family_name(kind), quote(name), slot.named.elements - 1);
        }
        if (slot.takes_sampler && !std::holds_alternative<CombinedTexture>(entry.resource)) {
            refuse("texture {}: it has a sampler type; give set_texture() a sampler too", quote(name));
        }
    }
    entry.element = match.element;
    for (const size_t index : match.indices) {
        entry.binding = slots_[index].named.binding;
        slots_[index].entries[match.element] = entry;
    }
}

void Uniforms::set_texture(std::string_view name, const TextureView& view, const Sampler& sampler) {
    BindGroupEntry entry{.resource = view};
    if (sampler) entry.resource = CombinedTexture{view, sampler};
    set_resource(name, ResourceKind::Texture, std::move(entry));
}

void Uniforms::set_sampler(std::string_view name, const Sampler& sampler) {
    set_resource(name, ResourceKind::Sampler, {.resource = sampler});
}

void Uniforms::set_buffer(std::string_view name, const BufferSlice& slice) {
    set_resource(name, ResourceKind::UniformBuffer, {.resource = slice});
}

void Uniforms::bind_to(CommandEncoder& encoder, auto& pass) const {
    std::map<uint32_t, BindGroupDescriptor> groups;
    for (const Slot& slot : slots_) {
        const NamedResource& named = slot.named;
        if (!slot.used) continue;
        if (named.kind == ResourceKind::PushConstants) {
            pass.set_push_constants(slot.bytes);
        } else if (slot.entries.size() == named.elements) {
            for (const auto& [element, entry] : slot.entries) groups[named.group].entries.push_back(entry);
        } else if (slot.has_values) {
            groups[named.group].entries.push_back({named.binding, encoder.upload(slot.bytes)});
        } else {
            refuse("{} {}: the program uses it, but {} been set", family_name(family_of(named.kind)), quote(named.name),
                   slot.entries.empty() ? "it has not" : "some of its elements have not");
        }
    }
    for (auto& [index, group] : groups) {
        group.label = "uniforms";
        pass.set_bind_group(index, device_.create_bind_group(group));
    }
}

void Uniforms::bind(CommandEncoder& encoder, RenderPass& pass) const { bind_to(encoder, pass); }

void Uniforms::bind(CommandEncoder& encoder, ComputePass& pass) const { bind_to(encoder, pass); }

}  // namespace tessera

#pragma once

#include <algorithm>
#include <memory>
#include <tessera/core/sampling.hpp>
#include <tessera/core/shader_interface.hpp>
#include <vector>

#include "pipeline/api/objects/buffer.hpp"
#include "pipeline/api/objects/sampler.hpp"
#include "pipeline/api/objects/texture.hpp"

namespace tessera::detail {

/// Where an entry lies in its group.
struct BindingPlace {
    uint32_t number = 0;
    uint32_t element = 0;

    /// "binding 2", or "element 1 of binding 2".
    [[nodiscard]] std::string name() const;
    [[nodiscard]] uint64_t key() const { return uint64_t{number} << 32 | element; }
};

/// One entry of a bind group. It has a buffer, a view or a sampler.
struct BoundResource {
    [[nodiscard]] std::string name() const;
    /// As in OpenGL, a buffer may have the number of a texture or a sampler.
    [[nodiscard]] std::pair<uint64_t, bool> key() const { return {place.key(), buffer != nullptr}; }

    BindingPlace place;
    Binding binding;              ///< What a shader gets, before any dynamic offset.
    int dynamic_index = -1;       ///< Among the group's dynamic offsets.
    uint64_t largest_offset = 0;  ///< The dynamic offset that takes the range to the buffer's end.
    bool open_ended = false;      ///< The range ends with the buffer, so a dynamic offset shortens it.

    std::shared_ptr<BufferObject> buffer;
    std::shared_ptr<ViewObject> view;
    std::shared_ptr<SamplerObject> sampler;
    std::unique_ptr<SampledImage> image;
    std::unique_ptr<BoundResource> combined_sampler;  ///< Beside the view of a CombinedTexture.
};

struct BindGroupObject : Object {
    static constexpr std::string_view noun = "bind group";

    BindGroupObject(Id its_device, const BindGroupDescriptor& descriptor, const executor::Kernels& kernels);

    /// Null if there is no such binding. If the only entry there is of the other kind, it gives that.
    [[nodiscard]] const BoundResource* find(BindingPlace place, bool buffer) const {
        const auto found = std::ranges::equal_range(entries, place.key(), {},
                                                    [](const BoundResource& entry) { return entry.place.key(); });
        return found.empty() ? nullptr : buffer ? &found.back() : &found.front();
    }

    std::vector<BoundResource> entries;  ///< In order of binding, then of element.
    std::vector<const BoundResource*> dynamic_entries;
};

}  // namespace tessera::detail

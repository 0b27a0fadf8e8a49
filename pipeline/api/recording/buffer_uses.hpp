// Which bytes of which buffers a recorded draw or dispatch uses.
#pragma once

#include <string_view>
#include <vector>

#include "pipeline/api/recording/byte_ranges.hpp"
#include "pipeline/api/recording/command_list.hpp"

namespace tessera::detail {

constexpr size_t indirect_size(bool indexed) { return indexed ? sizeof(DrawIndexedArguments) : sizeof(DrawArguments); }

struct BufferUse {
    ByteRange bytes;
    std::string_view role;
    bool written = false;
};

/// Adds what one shader uses through its table of bindings.
void add_binding_uses(std::vector<BufferUse>& uses, const StageResources& stage, const Binding* table);

/// All that the draw might use, whatever its indices and indirect arguments turn out to be.
std::vector<BufferUse> possible_uses(const executor::Draw& draw);
std::vector<BufferUse> possible_uses(const RecordedDispatch& dispatch);

/// What it uses, given what its buffers hold now: no other thread may be writing them. A vertex counts from its first
/// attribute to its last, and a storage buffer's binding counts whole.
std::vector<BufferUse> actual_uses(const executor::Draw& draw);

}  // namespace tessera::detail

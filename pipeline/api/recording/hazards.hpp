// Uses of buffers that are each right by themselves and wrong together.
#pragma once

#include <functional>

#include "pipeline/api/recording/buffer_uses.hpp"
#include "pipeline/api/recording/recording.hpp"

namespace tessera::detail {

/// Refuses a pass in which a shader can write bytes that the pass also reads in another way. The draws of a pass
/// overlap in time, so the result would depend on the scheduling.
void check_aliasing(const CommandList& list, const PassCommand& pass);
/// The same for the bindings of one dispatch.
void check_aliasing(const CommandList& list, std::span<const BufferUse> uses, const DrawOf& dispatch);

/// Refuses a recording in which a draw or dispatch reads bytes, write_buffer() then replaces them, and a later one
/// reads them again. If that hangs on what indices or indirect arguments hold, it calls `finish_queue` before reading
/// them.
void check_overwrites(const Recording& recording, const std::function<void()>& finish_queue);

}  // namespace tessera::detail

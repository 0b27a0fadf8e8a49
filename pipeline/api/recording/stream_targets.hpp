// Checks where a pass's stream output goes.
#pragma once

#include "pipeline/api/recording/recording.hpp"

namespace tessera::detail {

executor::StreamTarget describe_stream_target(Recording& recording, const StreamOutputTargets& targets,
                                              const Call& call);

/// Refuses a draw whose pipeline streams nothing, or streams to a buffer that the target lacks.
void check_stream_target(const PipelineObject& pipeline, const executor::StreamTarget& target, const DrawOf& draw);

}  // namespace tessera::detail

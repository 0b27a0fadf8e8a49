// A container's limit on processor time. More threads than it pays for are all stopped for the rest of each period.
#pragma once

#include <filesystem>
#include <optional>

namespace tessera::executor {

/// How many CPUs' worth of time the process may use, rounded up: the least that its control group or any above it
/// allows, in cgroup v1 or v2. Nothing if there is no limit, or none can be read. /proc and the mounts lie under
/// `root`.
std::optional<unsigned> cpu_quota(const std::filesystem::path& root = "/");

}  // namespace tessera::executor
